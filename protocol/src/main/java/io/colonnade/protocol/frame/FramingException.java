package io.colonnade.protocol.frame;

/** The bytes cannot be told apart into frames any more, so the connection has to close. */
public final class FramingException extends RuntimeException {
  private final int stream;

  FramingException(String message) {
    this(0, message);
  }

  FramingException(int stream, String message) {
    super(message, null, false, false);
    this.stream = stream;
  }

  /** The stream of the frame at fault, or 0 if that is not known. */
  public int stream() {
    return stream;
  }
}
