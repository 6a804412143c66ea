package io.colonnade.cli.common;

import static java.util.stream.Collectors.joining;

/** Keeps stored text from acting on a terminal: control characters are shown as escapes. */
public final class Printable {
  private Printable() {}

  /** The text on one line. */
  public static String line(String text) {
    StringBuilder shown = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '\n' -> shown.append("\\n");
        case '\r' -> shown.append("\\r");
        case '\t' -> shown.append("\\t");
        default -> shown.append(Character.isISOControl(c) ? "\\x%02x".formatted((int) c) : c);
      }
    }
    return shown.toString();
  }

  /** The text with its line breaks kept. */
  public static String lines(String text) {
    return text.lines().map(Printable::line).collect(joining(System.lineSeparator()));
  }
}
