package io.colonnade.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.colonnade.cli.common.CheckedReader;
import io.colonnade.cli.common.CommandFailure;
import io.colonnade.cli.common.ConnectedCommand;
import io.colonnade.cli.common.ExitCode;
import io.colonnade.cli.common.Streams;
import io.colonnade.driver.Session;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs CQL from a person, an argument, a file or a pipe. */
@Command(name = "shell", description = "Run CQL, at a prompt or from a script.")
public final class ShellCommand extends ConnectedCommand {
  @Option(
      names = {"-e", "--execute"},
      paramLabel = "CQL",
      description = "Run these statements, and stop at the first that fails.")
  private @Nullable String statements;

  @Option(
      names = {"-f", "--file"},
      paramLabel = "FILE",
      description = "The same, for the statements in a file.")
  private @Nullable Path file;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "Of the file or the pipe. The default is UTF-8.")
  private Charset encoding = UTF_8;

  @Override
  protected int run(Session session) throws IOException {
    if (statements == null && file == null && Streams.isTerminal()) {
      try (Terminal terminal = TerminalBuilder.builder().system(true).encoding(UTF_8).build()) {
        new Prompt(
                session, terminal, Path.of(System.getProperty("user.home"), ".colonnade_history"))
            .run();
      }
    } else {
      try (BufferedReader lines = script()) {
        Script.run(lines, new Interpreter(session, out(), err(), false));
      }
    }
    return ExitCode.OK;
  }

  private BufferedReader script() throws IOException {
    if (statements == null) {
      return CheckedReader.open(file == null ? System.in : Streams.open(file), encoding);
    }
    if (file != null) {
      throw CommandFailure.usage("Give either -e or -f, and not both.");
    }
    // The JVM puts this character in place of each that the locale's encoding does not have.
    if (statements.indexOf(0xFFFD) >= 0) {
      throw CommandFailure.usage(
          "Some characters after -e were lost, since the locale does not have them. Set LANG=C.UTF-8, or use -f.");
    }
    return new BufferedReader(new StringReader(statements));
  }
}
