package io.colonnade.driver;

import org.jspecify.annotations.Nullable;

/**
 * A Java value does not fit its column, or a column's value does not fit the Java type asked for.
 */
public final class CodecException extends ColonnadeException {
  /** A mismatch. */
  public CodecException(String message) {
    super(message);
  }

  /** A mismatch with an underlying cause. */
  public CodecException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
