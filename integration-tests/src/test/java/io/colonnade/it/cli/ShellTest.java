package io.colonnade.it.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.colonnade.cli.shell.Prompt;
import io.colonnade.it.harness.OnBothServers;
import io.colonnade.it.harness.Server;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jline.terminal.Size;
import org.jline.terminal.impl.LineDisciplineTerminal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;

@OnBothServers
class ShellTest {
  @Parameter Server server;
  @TempDir Path folder;
  private final ByteArrayOutputStream screen = new ByteArrayOutputStream();

  @BeforeParameterizedClassInvocation
  static void createTable(Server server) {
    String script =
        """
        USE %s;
        CREATE TABLE stock (item text, warehouse text, quantity int, PRIMARY KEY (item, warehouse));
        BEGIN BATCH
          INSERT INTO stock (item, warehouse, quantity) VALUES ('RX', 'Kobe;', 3);
          INSERT INTO stock (item, warehouse, quantity) VALUES ('RX', '東京', 120);
          INSERT INTO stock (item, warehouse) VALUES ('RX', 'Osaka');
        APPLY BATCH
        """;
    Run.on(server.contactPoint(), "shell", "-e", script.formatted(server.keyspace())).succeeds();
  }

  @Test
  void runsAFileAndAlignsItsResults() throws IOException {
    Path script =
        Files.writeString(
            folder.resolve("query.cql"),
            "\uFEFFconsistency all\r\nSELECT warehouse, quantity\r\nFROM stock WHERE item = 'RX';\r\n");

    assertThat(shell("-f", script).succeeds().out().lines())
        .containsExactly(
            "Consistency is ALL.",
            " warehouse | quantity",
            "-----------+----------",
            " Kobe;     |        3",
            " Osaka     |     null",
            " 東京      |      120",
            "",
            "(3 rows)");
  }

  @Test
  void describesATableAsCql() {
    assertThat(shell("-e", "DESCRIBE TABLE stock").succeeds().out())
        .startsWith("CREATE TABLE " + server.keyspace() + ".stock (");
  }

  @Test
  void aScriptStopsAtItsFirstFailureAndNamesTheLine() {
    Run run =
        shell("-e", "CONSISTENCY ONE;\nSELECT nope FROM stock;\nCONSISTENCY TWO").exitsWith(1);

    assertThat(run.err()).contains("Line 2", "nope");
    assertThat(run.out()).contains("ONE").doesNotContain("TWO");
    assertThat(shell("-e", "CONSISTENCY MOST").exitsWith(1).err()).contains("QUORUM", "MOST");
    assertThat(shell("-e", "COPY stock TO 'a.csv'").exitsWith(1).err()).contains("export");
  }

  @Test
  void thePromptCompletesContinuesPagesAndRemembers() throws Exception {
    Path history = folder.resolve("history");
    try (LineDisciplineTerminal terminal =
        new LineDisciplineTerminal("test", "xterm", screen, UTF_8)) {
      terminal.setSize(Size.of(200, 50));
      CompletableFuture<Void> prompt =
          CompletableFuture.runAsync(
              new Prompt(server.session(), terminal, history)::run,
              task -> new Thread(task).start());

      type(terminal, "", "cql>");
      type(terminal, "pagi\t2\r", "Pages have 2 rows.");
      type(
          terminal,
          "SELECT * FROM "
              + server.keyspace()
              + ".sto\t\rWHERE item = 'RX' ORDER BY wareh\tDESC;\r",
          "-- More");
      assertThat(screen.toString(UTF_8)).contains("東京", "Osaka").doesNotContain("Kobe");
      type(terminal, " ", "(3 rows)");
      type(terminal, "SELECT password FROM " + server.keyspace() + ".missing;\r", "exist");
      type(terminal, "exit\r", "");
      prompt.get();
    }

    assertThat(Files.readString(history))
        .contains("ORDER BY warehouse DESC;")
        .doesNotContain("password");
  }

  private void type(LineDisciplineTerminal terminal, String keys, String awaited)
      throws IOException {
    terminal.processInputBytes(keys.getBytes(UTF_8));
    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(() -> assertThat(screen.toString(UTF_8)).contains(awaited));
  }

  private Run shell(String option, Object value) {
    return Run.on(server.contactPoint(), "shell", "-k", server.keyspace(), option, value);
  }
}
