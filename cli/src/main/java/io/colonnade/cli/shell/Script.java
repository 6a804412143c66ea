package io.colonnade.cli.shell;

import io.colonnade.cli.common.CommandFailure;
import io.colonnade.cli.common.ExitCode;
import io.colonnade.driver.AuthException;
import io.colonnade.driver.ColonnadeException;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.List;

/** Runs statements with nobody watching, and so stops at the first that fails. */
final class Script {
  private Script() {}

  static void run(BufferedReader lines, Interpreter interpreter) throws IOException {
    StatementSplitter splitter = new StatementSplitter();
    String line;
    while (!interpreter.isFinished() && (line = lines.readLine()) != null) {
      run(splitter.feed(line), interpreter);
    }
    if (splitter.isUnclosed() && !interpreter.isFinished()) {
      throw new CommandFailure(
          "Line "
              + splitter.pendingLine()
              + ": a quote or a comment from here on is never closed.");
    }
    run(splitter.finish(), interpreter);
  }

  private static void run(List<StatementSplitter.Piece> pieces, Interpreter interpreter) {
    for (StatementSplitter.Piece piece : pieces) {
      try {
        if (!interpreter.isFinished()) {
          interpreter.run(piece.text(), () -> true);
        }
      } catch (ColonnadeException | CommandFailure e) {
        throw new CommandFailure(
            e instanceof AuthException ? ExitCode.NO_ACCESS : ExitCode.FAILED,
            "Line " + piece.line() + ": " + e.getMessage(),
            e);
      }
    }
  }
}
