package io.colonnade.cli.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Cuts lines of CQL into statements, at the semicolons that are outside quotes, comments and
 * batches. Comments are left out. The shell's own commands end with their line.
 */
final class StatementSplitter {
  /** A statement without its semicolon, and the line that it starts on, from 1. */
  record Piece(String text, int line) {}

  private static final Pattern BATCH_START = Pattern.compile("(?i)begin\\s");
  private static final Pattern BATCH_END = Pattern.compile("(?i)\\bapply\\s+batch\\s*+$");
  private static final String COMMENT_END = "*/";

  private final StringBuilder text = new StringBuilder();
  private @Nullable String awaited;
  private int lastSemicolon;
  private int line;
  private int firstLine;

  /** Returns the statements that this line completes. */
  List<Piece> feed(String input) {
    line++;
    List<Piece> pieces = new ArrayList<>();
    for (int at = 0; at < input.length(); ) {
      at = awaited != null ? inside(input, at, awaited) : outside(input, at, pieces);
    }
    if (awaited == null && ShellVerbs.starts(text)) {
      cut(pieces);
    }
    append('\n');
    return pieces;
  }

  /** Whether every statement so far has been completed. */
  boolean isIdle() {
    return awaited == null && text.isEmpty();
  }

  /** Whether the input so far ends inside a quote or a comment. */
  boolean isUnclosed() {
    return awaited != null;
  }

  /** The line on which the statement, or the comment, that is not complete starts. */
  int pendingLine() {
    return firstLine;
  }

  /** The last statement, if it has no semicolon. */
  List<Piece> finish() {
    List<Piece> pieces = new ArrayList<>();
    cut(pieces);
    return pieces;
  }

  private int inside(String input, int at, String closer) {
    int found = input.indexOf(closer, at);
    int end = found < 0 ? input.length() : found + closer.length();
    if (!closer.equals(COMMENT_END)) {
      text.append(input, at, end);
    }
    if (found >= 0) {
      awaited = null;
    }
    return end;
  }

  private int outside(String input, int at, List<Piece> pieces) {
    char c = input.charAt(at);
    if (text.isEmpty()) {
      firstLine = line;
    }
    if (input.startsWith("--", at) || input.startsWith("//", at)) {
      return input.length();
    }
    if (input.startsWith("/*", at)) {
      awaited = COMMENT_END;
      append(' ');
      return at + 2;
    }
    if (c == '\'' || c == '"' || input.startsWith("$$", at)) {
      // A doubled quote closes the text and opens it again, which comes to the same.
      awaited = c == '$' ? "$$" : String.valueOf(c);
      text.append(awaited);
      return at + awaited.length();
    }
    if (c == ';' && !isInBatch()) {
      cut(pieces);
    } else {
      append(c);
      lastSemicolon = c == ';' ? text.length() : lastSemicolon;
    }
    return at + 1;
  }

  private boolean isInBatch() {
    return BATCH_START.matcher(text).lookingAt() && !BATCH_END.matcher(text).find(lastSemicolon);
  }

  private void append(char c) {
    if (!text.isEmpty() || !Character.isWhitespace(c)) {
      text.append(c);
    }
  }

  private void cut(List<Piece> pieces) {
    if (!text.isEmpty()) {
      pieces.add(new Piece(text.toString().strip(), firstLine));
    }
    text.setLength(0);
    lastSemicolon = 0;
  }
}
