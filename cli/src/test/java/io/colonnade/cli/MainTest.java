package io.colonnade.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "node",
        "cluster",
        "shell",
        "import",
        "export",
        "status",
        "ring",
        "locate",
        "repair",
        "decommission",
        "remove",
        "snapshot",
        "restore"
      })
  void everyCommandHasHelpAndCompletion(String command) {
    assertThat(run(command, "--help")).isZero();
    assertThat(run("completion")).isZero();

    assertThat(out.toString())
        .contains("Usage: colonnade " + command, "Exit codes:", "_picocli_colonnade_" + command);
    assertThat(err.toString()).isEmpty();
  }

  @Test
  void aWrongCommandLineExitsWithTwoAndSaysWhy() {
    assertThat(run()).isEqualTo(2);
    assertThat(run("stauts")).isEqualTo(2);
    assertThat(run("node")).isEqualTo(2);

    assertThat(err.toString()).contains("Usage: colonnade", "colonnade status", "data folder");
    assertThat(out.toString()).isEmpty();
  }

  private int run(String... args) {
    return Main.run(new PrintWriter(out), new PrintWriter(err), args);
  }
}
