package io.colonnade.it.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.node.internal.cql.parse.CqlLexer;
import io.colonnade.servers.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Runs Jazzer on each target, for {@code -Dcolonnade.fuzz.seconds}. Its corpus, log and findings
 * stay in {@code target/fuzz}. Add a finding to its target's file of known inputs.
 *
 * <p>The small heap and the time limit for each input make a forged length or a blow-up in the
 * parser a finding too.
 */
@Tag("fuzz")
class JazzerTest {
  private static final int SECONDS = Integer.getInteger("colonnade.fuzz.seconds", 60);

  @ParameterizedTest
  @EnumSource
  @Timeout(value = 1, unit = TimeUnit.DAYS)
  void findsNothing(Target target) throws Exception {
    Path folder = Path.of("target", "fuzz", target.name()).toAbsolutePath();
    Path log = folder.resolve("log");
    List<String> command = command(target, folder);
    Process jazzer =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      assertThat(jazzer.waitFor(SECONDS + 120L, TimeUnit.SECONDS)).as("Jazzer ends").isTrue();
      assertThat(jazzer.exitValue()).as("the exit code; see %s", log).isZero();
    } finally {
      jazzer.destroyForcibly();
    }
  }

  private static List<String> command(Target target, Path folder) throws IOException {
    Path corpus = Files.createDirectories(folder.resolve("corpus"));
    List<byte[]> known = target.knownInputs();
    for (int i = 0; i < known.size(); i++) {
      Files.write(corpus.resolve("known" + i), known.get(i));
    }
    List<String> command =
        new ArrayList<>(
            List.of(
                Jvm.tool("java"),
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                Jvm.classPath(),
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + target.entryPoint.getName(),
                "--instrumentation_includes=io.colonnade.**",
                // This hook of Jazzer 0.30 fails on its own null field when Netty loads.
                "--disabled_hooks=com.code_intelligence.jazzer.sanitizers.UnsafeSanitizer",
                "-max_total_time=" + SECONDS,
                "-timeout=20",
                corpus.toString()));
    if (target.takesCql()) {
      command.add("-dict=" + Files.write(folder.resolve("keywords"), keywords()));
    }
    return command;
  }

  private static List<String> keywords() {
    return Stream.iterate(1, type -> type + 1)
        .limit(CqlLexer.VOCABULARY.getMaxTokenType())
        .map(CqlLexer.VOCABULARY::getLiteralName)
        .filter(literal -> literal != null)
        .map(literal -> "\" " + literal.substring(1, literal.length() - 1) + " \"")
        .toList();
  }
}
