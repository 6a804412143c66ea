package io.colonnade.driver.internal.cql;

/** The kinds of token. */
enum TokenType {
  WORD,
  QUOTED_NAME,
  NUMBER,
  /** A string or a UUID. */
  LITERAL,
  MARKER,
  SYMBOL,
  END
}
