package io.colonnade.benchmarks;

import io.colonnade.servers.ColonnadeNodes;
import io.colonnade.servers.Identity;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a run. The defaults are the method that the docs describe. */
final class Settings {
  @Option(
      names = "--keys",
      description = "Rows in the main table; the others follow. Default: ${DEFAULT-VALUE}")
  long keys = 100_000;

  @Option(names = "--window", description = "Length of one measurement. Default: ${DEFAULT-VALUE}")
  Duration window = Duration.ofSeconds(3);

  @Option(
      names = "--warm-up",
      description = "Load on each server before its first measurement. Default: ${DEFAULT-VALUE}")
  Duration warmUp = Duration.ofMinutes(2);

  @Option(names = "--tls", description = "Connects every client over TLS. Not for the start rows.")
  boolean tls;

  @Option(names = "--lz4", description = "Has every client ask for LZ4.")
  boolean lz4;

  @Option(names = "--node-jar", description = "Default: ${DEFAULT-VALUE}")
  Path nodeJar = Path.of("cli", "target", "colonnade.jar");

  @Option(
      names = "--apache-netty",
      description = "The Apache driver's own Netty jars. Default: ${DEFAULT-VALUE}")
  Path apacheNetty = Path.of("benchmarks", "target", "apache-netty");

  @Option(names = "--node-option", description = "A JVM option for our nodes, such as a profiler.")
  List<String> nodeOptions = new ArrayList<>();

  @Option(names = "--client-option", description = "A JVM option for both drivers' JVMs.")
  List<String> clientOptions = new ArrayList<>();

  @Option(
      names = "--out",
      description = "Folder for results.md and results.svg. Default: ${DEFAULT-VALUE}")
  Path out = Path.of("benchmarks", "target");

  private @Nullable Identity identity;

  /** Our nodes run from the shipped jar, with no JVM options but those given. */
  ColonnadeNodes ourNodes(String... jvmOptions) {
    return ColonnadeNodes.builder()
        .classPath(nodeJar.toAbsolutePath().toString())
        .jvmOptions(
            Stream.concat(nodeOptions.stream(), Stream.of(jvmOptions)).toArray(String[]::new));
  }

  /** The servers' certificate, made on first use. */
  Identity identity() {
    if (identity == null) {
      try {
        identity =
            Identity.forLoopback(
                Files.createTempDirectory(Files.createDirectories(out).toAbsolutePath(), "tls"),
                "server");
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return identity;
  }
}
