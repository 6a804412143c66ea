package io.colonnade.node.internal.messaging;

/** Why a request has no reply. */
public record Failure(Kind kind, String detail) {
  public static final Failure TIMEOUT = new Failure(Kind.TIMEOUT, "timed out");
  public static final Failure STALE_EPOCH =
      new Failure(Kind.STALE_EPOCH, "the table or its replicas have changed");

  /** Sent by ordinal. */
  public enum Kind {
    /** The deadline passed. The request may have been handled. */
    TIMEOUT,
    /** No connection could be made, so the request never left. */
    UNREACHABLE,
    /** The connection ended. The request may have been handled. */
    CONNECTION_LOST,
    /** A queue was full, here or there, so the request was not handled. */
    OVERLOADED,
    /**
     * The request was planned on old metadata, and may have been handled. By the time its sender
     * hears this, it has caught up with the node that refused, and can plan again at once.
     */
    STALE_EPOCH,
    /** The handler failed, perhaps after doing part of its work. */
    ERROR
  }

  public static Failure error(String detail) {
    return new Failure(Kind.ERROR, detail);
  }

  public static Failure overloaded(String detail) {
    return new Failure(Kind.OVERLOADED, detail);
  }

  @Override
  public String toString() {
    return detail;
  }
}
