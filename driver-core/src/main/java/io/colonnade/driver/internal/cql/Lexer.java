package io.colonnade.driver.internal.cql;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/**
 * Splits CQL into tokens, without its comments. It accepts any text: what is wrong is for the
 * server to say.
 */
final class Lexer {
  private static final int UUID_LENGTH = 36;

  private final String cql;
  private int position;
  private int markers;
  private Token previous = new Token(TokenType.SYMBOL, ";", 0, 0, 0);

  Lexer(String cql) {
    this.cql = cql;
  }

  /** Every token, of which the last is {@code END}. */
  static List<Token> split(String cql) {
    Lexer lexer = new Lexer(cql);
    List<Token> tokens = new ArrayList<>();
    do {
      tokens.add(lexer.next());
    } while (lexer.previous.type() != TokenType.END);
    return tokens;
  }

  Token next() {
    skipBlanks();
    int start = position;
    int marker = markers;
    TokenType type = scan();
    String text =
        switch (type) {
          case WORD -> cql.substring(start, position).toLowerCase(Locale.ROOT);
          case QUOTED_NAME -> cql.substring(start + 1, Math.max(start + 1, position - 1));
          case SYMBOL -> cql.substring(start, position);
          default -> "";
        };
    markers += type == TokenType.MARKER ? 1 : 0;
    previous = new Token(type, text, start, position, marker);
    return previous;
  }

  private void skipBlanks() {
    while (position < cql.length()) {
      if (Character.isWhitespace(cql.charAt(position))) {
        position++;
      } else if (cql.startsWith("--", position) || cql.startsWith("//", position)) {
        while (position < cql.length() && at(position) != '\n' && at(position) != '\r') {
          position++;
        }
      } else if (cql.startsWith("/*", position)) {
        skipPast("*/", position + 2);
      } else {
        return;
      }
    }
  }

  private TokenType scan() {
    if (position == cql.length()) {
      return TokenType.END;
    }
    char first = at(position);
    if (first == '\'' || first == '"') {
      skipQuoted();
      return first == '"' ? TokenType.QUOTED_NAME : TokenType.LITERAL;
    }
    if (cql.startsWith("$$", position)) {
      skipPast("$$", position + 2);
      return TokenType.LITERAL;
    }
    if (isUuid()) {
      position += UUID_LENGTH;
      return TokenType.LITERAL;
    }
    if (isWordPart(first)) {
      skipWord();
      return Character.isDigit(first) ? TokenType.NUMBER : TokenType.WORD;
    }
    position++;
    return first == '?' || (first == ':' && skipMarkerName()) ? TokenType.MARKER : TokenType.SYMBOL;
  }

  /** A colon after a key or a field's name belongs to a map or a user type's literal. */
  private boolean skipMarkerName() {
    boolean afterKey =
        previous.type() == TokenType.SYMBOL ? previous.nesting() < 0 : !isMarkerKeyword(previous);
    if (afterKey) {
      return false;
    }
    skipBlanks();
    if (at(position) == '"') {
      skipQuoted();
    } else {
      skipWord();
    }
    return true;
  }

  private boolean isMarkerKeyword(Token token) {
    boolean keyword =
        token.is("in")
            || token.is("ttl")
            || token.is("timestamp")
            || token.is("json")
            || token.is("limit")
            || token.is("contains")
            || token.is("key");
    // Most of these can also name a field, which then follows an opening brace or a comma.
    int before = token.start() - 1;
    while (before >= 0 && Character.isWhitespace(at(before))) {
      before--;
    }
    return keyword && before >= 0 && at(before) != '{' && at(before) != ',';
  }

  private boolean isUuid() {
    if (at(position + 8) != '-') {
      return false;
    }
    for (int i = 0; i < UUID_LENGTH; i++) {
      char c = at(position + i);
      if ((i == 8 || i == 13 || i == 18 || i == 23) ? c != '-' : !HexFormat.isHexDigit(c)) {
        return false;
      }
    }
    return true;
  }

  private void skipWord() {
    while (isWordPart(at(position))) {
      position++;
    }
  }

  /** A doubled quote stands for one. */
  private void skipQuoted() {
    char quote = at(position);
    do {
      skipPast(String.valueOf(quote), position + 1);
    } while (at(position) == quote);
  }

  private void skipPast(String closing, int from) {
    int found = cql.indexOf(closing, from);
    position = found < 0 ? cql.length() : found + closing.length();
  }

  private char at(int index) {
    return index < cql.length() ? cql.charAt(index) : '\0';
  }

  private static boolean isWordPart(char c) {
    return c == '_' || Character.isLetterOrDigit(c);
  }
}
