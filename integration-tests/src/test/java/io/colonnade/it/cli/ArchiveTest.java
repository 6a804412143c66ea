package io.colonnade.it.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Uses the packaged archive as its user does. It runs on this JDK, or on the one in the system
 * property {@code colonnade.archive.jdk}.
 */
@DisabledOnOs(OS.WINDOWS)
class ArchiveTest {
  private static final String JDK =
      System.getProperty("colonnade.archive.jdk", System.getProperty("java.home"));
  private static final String SCHEMA =
      """
      CREATE KEYSPACE shop WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 3};
      CREATE TABLE shop.item (code text PRIMARY KEY, name text);
      """;

  @TempDir Path folder;

  @Test
  void runsAClusterTheShellAnImportAndAnExportWithNoWarning() throws Exception {
    unpack();
    String csv = "code,name\nRX,ラジオ\n";
    Files.writeString(folder.resolve("items.csv"), csv);
    Path log = folder.resolve("cluster.log");
    Process cluster =
        colonnade("cluster", "--port=0", "--peer-port=0", "--admin-port=0")
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    Runtime.getRuntime().addShutdownHook(new Thread(cluster::destroyForcibly));
    try {
      await()
          .atMost(Duration.ofMinutes(2))
          .until(() -> !cluster.isAlive() || Files.readString(log).contains("ready"));
      assertThat(log).content().contains("--host ");
      String host = "--host=" + Files.readString(log).replaceAll("(?s).*--host (\\S+).*", "$1");

      assertThat(run("shell", host, "-e", SCHEMA)).isEqualTo(new Run(0, "", ""));
      assertThat(run("import", host, "shop.item", "items.csv"))
          .isEqualTo(new Run(0, "", "Imported 1 row.\n"));
      assertThat(run("export", host, "shop.item", "--consistency=ALL"))
          .isEqualTo(new Run(0, csv, "Exported 1 row.\n"));
    } finally {
      cluster.destroy();
      cluster.waitFor();
    }
    assertThat(Files.readAllLines(log)).as("three nodes and two lines of advice").hasSize(5);
  }

  private void unpack() throws Exception {
    Path target = Path.of("../cli/target").toAbsolutePath();
    Optional<Path> archive;
    try (Stream<Path> files = Files.exists(target) ? Files.list(target) : Stream.empty()) {
      archive = files.filter(file -> file.toString().endsWith(".tar.gz")).findFirst();
    }
    assumeTrue(archive.isPresent(), "The archive is built by 'mvn package' or 'mvn verify'");
    Process tar =
        new ProcessBuilder("tar", "xzf", archive.get().toString(), "--strip-components=1")
            .directory(folder.toFile())
            .start();
    assertThat(tar.waitFor()).isZero();
  }

  private Run run(String... arguments) throws IOException, InterruptedException {
    Path err = folder.resolve("err");
    Process process = colonnade(arguments).redirectError(err.toFile()).start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Run(process.waitFor(), out, Files.readString(err));
  }

  private ProcessBuilder colonnade(String... arguments) {
    List<String> command = new ArrayList<>(List.of(folder.resolve("bin/colonnade").toString()));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    // The JVM announces these variables on standard error.
    builder
        .environment()
        .keySet()
        .removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    builder.environment().put("JAVA_HOME", JDK);
    builder.environment().put("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    builder.environment().put("LC_ALL", "C");
    return builder;
  }
}
