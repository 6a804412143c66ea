package io.colonnade.cli.value;

/** Some text or JSON is not a value of its type. The message is a lower-case fragment. */
public final class BadValueException extends RuntimeException {
  private static final int MAX_QUOTED_CHARS = 60;

  public BadValueException(String message) {
    super(message, null, false, false);
  }

  static BadValueException of(String text, String problem) {
    String shown =
        text.length() > MAX_QUOTED_CHARS ? text.substring(0, MAX_QUOTED_CHARS) + "..." : text;
    return new BadValueException("'" + shown + "' " + problem);
  }
}
