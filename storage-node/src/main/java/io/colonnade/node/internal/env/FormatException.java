package io.colonnade.node.internal.env;

/** Stored or received bytes are damaged, or are in a format that this version cannot read. */
public final class FormatException extends RuntimeException {
  public FormatException(String message) {
    super(message);
  }
}
