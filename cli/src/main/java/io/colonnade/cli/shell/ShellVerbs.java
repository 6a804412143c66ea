package io.colonnade.cli.shell;

import java.util.List;
import java.util.regex.Pattern;

/** The commands that the shell answers itself. No CQL statement starts with one of these words. */
final class ShellVerbs {
  static final List<String> WORDS =
      List.of("CONSISTENCY", "SERIAL", "PAGING", "EXPAND", "HELP", "EXIT", "QUIT");

  static final String HELP =
      """
      End CQL with a semicolon. It may take several lines, and Tab completes words.
        DESCRIBE KEYSPACES | TABLES | TABLE name;  Show the schema.
        CONSISTENCY [level]                        Show or set the consistency level.
        SERIAL CONSISTENCY [level]                 The same for conditional writes.
        PAGING [rows | ON | OFF]                   Show or set the rows in a page.
        EXPAND [ON | OFF]                          Show each column on a line of its own.
        EXIT                                       Leave, as Ctrl-D does.""";

  private static final Pattern START =
      Pattern.compile("(?i)(?:" + String.join("|", WORDS) + ")\\b");

  private ShellVerbs() {}

  static boolean starts(CharSequence text) {
    return START.matcher(text).lookingAt();
  }
}
