package io.colonnade.cli.common;

import java.io.Console;

/** The process's standard streams. */
public final class Streams {
  private Streams() {}

  /** Whether a person is at standard input and output, and not a pipe or a file. */
  @SuppressWarnings("SystemConsoleNull") // Both kinds of JDK are handled.
  public static boolean isTerminal() {
    Console console = System.console();
    try {
      // From JDK 22 on, there may be a console with no terminal behind it.
      return console != null
          && (Runtime.version().feature() < 22
              || (boolean) Console.class.getMethod("isTerminal").invoke(console));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Console.isTerminal is missing", e);
    }
  }
}
