package io.colonnade.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import io.colonnade.benchmarks.load.LoadClient;
import io.colonnade.benchmarks.load.LoadClient.Driver;
import io.colonnade.benchmarks.load.Table;
import io.colonnade.benchmarks.load.Window;
import io.colonnade.servers.Jvm;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A {@link LoadClient} in a JVM of its own. */
final class ClientProcess implements AutoCloseable {
  private final Process process;
  private final Writer commands;
  private final BufferedReader answers;

  ClientProcess(Driver driver, int port, Settings settings, String... jvmOptions) {
    List<String> command = new ArrayList<>(List.of(Jvm.tool("java")));
    command.addAll(List.of(jvmOptions));
    command.addAll(settings.clientOptions);
    command.add("-Dorg.slf4j.simpleLogger.defaultLogLevel=error");
    command.addAll(
        List.of("-cp", classPath(driver, settings.apacheNetty), LoadClient.class.getName()));
    command.addAll(List.of(driver.name(), "" + port, "" + settings.keys, "" + settings.lz4));
    if (settings.tls) {
      command.add(settings.identity().trustStore().toString());
    }
    try {
      process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    commands = process.outputWriter(UTF_8);
    answers = process.inputReader(UTF_8);
  }

  void query() {
    ask("query");
  }

  void fill(Table table, int replicas) {
    ask("fill " + table + " " + replicas);
  }

  /** A rate of zero means flat out. */
  Window run(Trial trial, Duration length, double perSecond) {
    return Window.parse(
        ask(
            "run "
                + trial.workload()
                + " "
                + trial.variant()
                + " "
                + length.toMillis()
                + " "
                + perSecond));
  }

  private String ask(String command) {
    try {
      commands.write(command + "\n");
      commands.flush();
      String answer = answers.readLine();
      if (answer == null) {
        throw new IllegalStateException(
            "The client JVM failed on '" + command + "'; its error is above.");
      }
      return answer;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }

  /** The Apache driver gets the Netty that it was released with, in place of ours. */
  private static String classPath(Driver driver, Path apacheNetty) {
    if (driver == Driver.COLONNADE) {
      return Jvm.classPath();
    }
    if (!Files.isDirectory(apacheNetty)) {
      throw new IllegalStateException(
          apacheNetty + " is missing. Build with -Pbenchmark, and run from the project's root.");
    }
    return Splitter.on(File.pathSeparatorChar)
        .splitToStream(Jvm.classPath())
        .filter(entry -> !new File(entry).getName().startsWith("netty-"))
        .collect(
            Collectors.joining(
                File.pathSeparator, apacheNetty + File.separator + "*" + File.pathSeparator, ""));
  }
}
