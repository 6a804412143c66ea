package io.colonnade.driver.internal.cql;

/**
 * A piece of CQL.
 *
 * @param text a word in lower case, a quoted name without its quotes, a symbol, or empty for the
 *     rest
 * @param marker how many markers come before it, which for a marker is its index
 */
record Token(TokenType type, String text, int start, int end, int marker) {
  /** Whether this is the given keyword, in lower case, or symbol. */
  boolean is(String keywordOrSymbol) {
    return (type == TokenType.WORD || type == TokenType.SYMBOL) && text.equals(keywordOrSymbol);
  }

  boolean isName() {
    return type == TokenType.WORD || type == TokenType.QUOTED_NAME;
  }

  /** 1 for an opening bracket of any kind, -1 for a closing one, and otherwise 0. */
  int nesting() {
    return type != TokenType.SYMBOL ? 0 : "([{".contains(text) ? 1 : ")]}".contains(text) ? -1 : 0;
  }
}
