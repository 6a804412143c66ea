package io.colonnade.cli.transfer;

import java.util.regex.Pattern;

/**
 * Keeps text from running as a formula in a spreadsheet, by an apostrophe before it. Text that
 * already starts with apostrophes and then a formula gets one too, so that the change can be
 * undone.
 */
final class Formulas {
  private static final Pattern RISKY = Pattern.compile("'*+(?:[\\t\\r\\n]|\\h*+[=+\\-@＝＋－＠])");

  private Formulas() {}

  static String guard(String text) {
    return RISKY.matcher(text).lookingAt() ? "'" + text : text;
  }

  static String unguard(String text) {
    return text.startsWith("'") && RISKY.matcher(text).lookingAt() ? text.substring(1) : text;
  }
}
