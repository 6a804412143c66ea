package io.colonnade.cli;

import io.colonnade.cli.common.CommandFailure;
import io.colonnade.cli.common.ExitCode;
import io.colonnade.cli.common.Printable;
import io.colonnade.driver.AuthException;
import io.colonnade.driver.ColonnadeException;
import io.colonnade.protocol.error.CqlException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** Turns what a command throws into a message and an exit code. Only a bug shows a stack trace. */
final class Failures {
  private Failures() {}

  static int report(Exception failure, PrintWriter err) {
    if (failure instanceof UncheckedIOException
        && failure.getCause() instanceof IOException cause) {
      return report(cause, err);
    }
    if (failure instanceof NoSuchFileException missing) {
      err.println("There is no file or folder " + missing.getFile());
    } else if (failure instanceof AccessDeniedException denied) {
      err.println("No permission to use " + denied.getFile());
    } else if (isExpected(failure)) {
      err.println(Printable.lines(String.valueOf(failure.getMessage())));
    } else {
      failure.printStackTrace(err);
    }
    if (failure instanceof CommandFailure known) {
      return known.exitCode();
    }
    return failure instanceof AuthException ? ExitCode.NO_ACCESS : ExitCode.FAILED;
  }

  private static boolean isExpected(Exception failure) {
    return failure instanceof CommandFailure
        || failure instanceof ColonnadeException
        || failure instanceof CqlException
        || failure instanceof IllegalArgumentException
        || failure instanceof IOException;
  }
}
