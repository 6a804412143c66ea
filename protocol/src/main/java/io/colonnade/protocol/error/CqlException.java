package io.colonnade.protocol.error;

import org.jspecify.annotations.Nullable;

/**
 * A failure as the protocol reports it: a code, a message and, for some codes, a detail.
 *
 * <p>These are answers rather than bugs, and come in floods under overload, so they have no stack
 * trace.
 */
public final class CqlException extends RuntimeException {
  private final ErrorCode code;
  private final @Nullable ErrorDetail detail;

  /** An error of a kind that has no detail. */
  public CqlException(ErrorCode code, String message) {
    this(code, message, null, null);
  }

  /** An error whose kind follows from its detail. */
  public CqlException(ErrorDetail detail, String message) {
    this(detail.code(), message, detail, null);
  }

  private CqlException(
      ErrorCode code, String message, @Nullable ErrorDetail detail, @Nullable Throwable cause) {
    super(message, cause, false, false);
    this.code = code;
    this.detail = detail;
  }

  /** The statement is well formed, but cannot be run. */
  public static CqlException invalid(String message) {
    return new CqlException(ErrorCode.INVALID, message);
  }

  public static CqlException syntax(String message) {
    return new CqlException(ErrorCode.SYNTAX_ERROR, message);
  }

  /** A keyspace or table option is wrong. */
  public static CqlException config(String message) {
    return new CqlException(ErrorCode.CONFIG_ERROR, message);
  }

  public static CqlException unauthorized(String message) {
    return new CqlException(ErrorCode.UNAUTHORIZED, message);
  }

  /** The request was refused before any of it took effect. */
  public static CqlException overloaded(String message) {
    return new CqlException(ErrorCode.OVERLOADED, message);
  }

  /** The other side's bytes break the protocol. */
  public static CqlException protocol(String message) {
    return new CqlException(ErrorCode.PROTOCOL_ERROR, message);
  }

  /** Returns the failure itself if it is a {@code CqlException}, or else a server error. */
  public static CqlException from(Throwable failure) {
    return failure instanceof CqlException known
        ? known
        : new CqlException(ErrorCode.SERVER_ERROR, failure.toString(), null, failure);
  }

  public ErrorCode code() {
    return code;
  }

  public @Nullable ErrorDetail detail() {
    return detail;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
