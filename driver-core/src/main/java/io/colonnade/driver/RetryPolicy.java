package io.colonnade.driver;

/**
 * Decides what follows a failed attempt. It is asked only when another attempt is safe: the request
 * is idempotent, or is known not to have been applied. Every attempt keeps the request's
 * consistency level, timestamp and deadline. It runs on an event loop, and must not block.
 */
@FunctionalInterface
public interface RetryPolicy {
  /** Tries other nodes: up to three attempts in all, or five while connections are being lost. */
  RetryPolicy DEFAULT =
      failure ->
          failure.attempts() < (failure.cause() == Cause.CONNECTION_LOST ? 5 : 3)
              ? Decision.NEXT_NODE
              : Decision.FAIL;

  /** Reports the first failure. */
  RetryPolicy NEVER = failure -> Decision.FAIL;

  /** What to do about a failed attempt. */
  Decision decide(FailedAttempt failure);

  /** What a policy can decide. */
  enum Decision {
    /** Send it to the same node again, or to the next if that one has gone. */
    SAME_NODE,
    /** Send it to a node that has not refused it yet, and fail if there is none. */
    NEXT_NODE,
    /** Report the failure. */
    FAIL
  }

  /** Why an attempt failed. */
  enum Cause {
    /** The connection ended, or its node stopped answering heartbeats, before the answer came. */
    CONNECTION_LOST,
    /** The node knows of too few live replicas. */
    UNAVAILABLE,
    /** The node gave up waiting for replicas. */
    REPLICA_TIMEOUT,
    /** Replicas reported a failure. */
    REPLICA_FAILURE,
    /** The node is overloaded, or is starting or stopping. */
    OVERLOADED,
    /** The node reported an internal error. */
    SERVER_ERROR
  }

  /**
   * An attempt that failed.
   *
   * @param attempts how many have been made, this one included
   */
  record FailedAttempt(Cause cause, NodeInfo node, ConsistencyLevel consistency, int attempts) {}
}
