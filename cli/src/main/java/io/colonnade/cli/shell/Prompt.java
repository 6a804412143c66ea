package io.colonnade.cli.shell;

import io.colonnade.cli.common.CommandFailure;
import io.colonnade.cli.common.Printable;
import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.Session;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Locale;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.history.DefaultHistory;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;

/** The shell as a person uses it. A statement that fails is reported, and the shell goes on. */
public final class Prompt {
  private static final String MORE = "-- More: Space or Enter, or q to stop --";

  private final Terminal terminal;
  private final PrintWriter out;
  private final Interpreter interpreter;
  private final LineReader reader;

  public Prompt(Session session, Terminal terminal, Path historyFile) {
    this.terminal = terminal;
    this.out = terminal.writer();
    this.interpreter = new Interpreter(session, out, out, true);
    this.reader =
        LineReaderBuilder.builder()
            .terminal(terminal)
            .parser(new CqlLineParser())
            .completer(new CqlCompleter(session))
            .history(new HistoryWithoutPasswords())
            .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P ... ")
            .option(LineReader.Option.CASE_INSENSITIVE, true)
            // Otherwise "!" and the backslash would be the editor's, even inside CQL's strings.
            .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
            .build();
    keepHistoryIn(historyFile);
  }

  /** Returns when the user leaves. */
  public void run() {
    Session session = interpreter.session();
    out.println(
        "Connected to " + Printable.line(session.ring().clusterName()) + ". Type HELP for help.");
    Thread shell = Thread.currentThread();
    terminal.handle(Terminal.Signal.INT, signal -> shell.interrupt());
    while (!interpreter.isFinished()) {
      try {
        runAll(
            reader.readLine(
                "cql" + session.defaultKeyspace().map(name -> ":" + name).orElse("") + "> "));
      } catch (UserInterruptException e) {
        out.println("(Ctrl-D or EXIT leaves.)");
      } catch (EndOfFileException e) {
        return;
      } catch (ColonnadeException | CommandFailure e) {
        out.println(Printable.lines(String.valueOf(e.getMessage())));
      }
      // Ctrl-C has cancelled the statement that it was meant for.
      boolean unused = Thread.interrupted();
      out.flush();
    }
  }

  private void runAll(String input) {
    StatementSplitter splitter = new StatementSplitter();
    input
        .lines()
        .flatMap(line -> splitter.feed(line).stream())
        .takeWhile(piece -> !interpreter.isFinished())
        .forEach(piece -> interpreter.run(piece.text(), this::wantsMore));
  }

  private boolean wantsMore() {
    Attributes usual = terminal.enterRawMode();
    try {
      out.print(MORE);
      out.flush();
      int key = terminal.reader().read();
      return key == ' ' || key == '\r' || key == '\n';
    } catch (IOException interrupted) {
      return false;
    } finally {
      terminal.setAttributes(usual);
      out.print("\r" + " ".repeat(MORE.length()) + "\r");
    }
  }

  /** Statements hold data, so the file is for its owner alone. */
  private void keepHistoryIn(Path file) {
    try {
      if (!Files.exists(file)
          && file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.createFile(
            file,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      }
      reader.setVariable(LineReader.HISTORY_FILE, file);
    } catch (IOException e) {
      out.println("History will not be kept, since " + file + " cannot be made.");
    }
  }

  private static final class HistoryWithoutPasswords extends DefaultHistory {
    @Override
    public void add(Instant time, String line) {
      if (!line.toLowerCase(Locale.ROOT).contains("password")) {
        super.add(time, line);
      }
    }
  }
}
