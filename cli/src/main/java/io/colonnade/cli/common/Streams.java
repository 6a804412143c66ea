package io.colonnade.cli.common;

import java.io.Console;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The process's standard streams, and the files that stand in for them. */
public final class Streams {
  private Streams() {}

  /** Opens a file that the user has named. */
  public static InputStream open(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new CommandFailure(file + " is a folder. Name one file in it.");
    }
    return Files.newInputStream(file);
  }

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
