package io.colonnade.cli.common;

import org.jspecify.annotations.Nullable;

/** Ends a command with a message for its user, and no stack trace. */
public final class CommandFailure extends RuntimeException {
  private final int exitCode;

  public CommandFailure(String message) {
    this(ExitCode.FAILED, message, null);
  }

  public CommandFailure(int exitCode, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.exitCode = exitCode;
  }

  /** The command line is wrong. */
  public static CommandFailure usage(String message) {
    return new CommandFailure(ExitCode.USAGE, message, null);
  }

  public int exitCode() {
    return exitCode;
  }
}
