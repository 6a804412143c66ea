package io.colonnade.driver.internal.request;

import io.colonnade.driver.RetryPolicy.Cause;
import io.colonnade.driver.internal.connection.Connector;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorCode;
import io.colonnade.protocol.error.ErrorDetail;
import org.jspecify.annotations.Nullable;

/**
 * One failed attempt, and what can be told from it.
 *
 * @param cause null if another attempt cannot help
 * @param error the node's own report, if it made one
 */
record Setback(
    @Nullable Cause cause, boolean mayHaveApplied, String reason, @Nullable CqlException error) {
  static Setback connectionLost(Throwable cause) {
    return new Setback(
        Cause.CONNECTION_LOST, true, "connection lost: " + Connector.describe(cause), null);
  }

  static Setback unreadable(CqlException cause) {
    return new Setback(null, true, "its answer could not be read: " + cause.getMessage(), null);
  }

  static Setback of(CqlException error, Payload payload) {
    Cause cause =
        switch (error.code()) {
          case UNAVAILABLE -> Cause.UNAVAILABLE;
          case OVERLOADED, IS_BOOTSTRAPPING -> Cause.OVERLOADED;
          case READ_TIMEOUT, WRITE_TIMEOUT, CAS_WRITE_UNKNOWN -> Cause.REPLICA_TIMEOUT;
          case READ_FAILURE, WRITE_FAILURE, CDC_WRITE_FAILURE, TRUNCATE_ERROR ->
              Cause.REPLICA_FAILURE;
          case SERVER_ERROR, UNPREPARED -> Cause.SERVER_ERROR;
          default -> null;
        };
    return new Setback(
        cause, cause != null && !precededAnyWrite(error, payload), reasonOf(error, payload), error);
  }

  /**
   * Cassandra can report overload halfway through a write, and find too few replicas for the commit
   * of a conditional write or for a later partition of an unlogged batch.
   */
  private static boolean precededAnyWrite(CqlException error, Payload payload) {
    if (error.detail() instanceof ErrorDetail.Unavailable unavailable) {
      return payload.isConditional()
          ? unavailable.consistency().isSerial()
          : payload.isRefusedWhole();
    }
    return error.code() == ErrorCode.IS_BOOTSTRAPPING || error.code() == ErrorCode.UNPREPARED;
  }

  private static String reasonOf(CqlException error, Payload payload) {
    ErrorDetail detail = error.detail();
    if (detail instanceof ErrorDetail.Unavailable counts) {
      return counts.consistency()
          + " needs "
          + counts.required()
          + " replicas, but only "
          + counts.alive()
          + " are alive";
    }
    if (detail instanceof ErrorDetail.WriteTimeout counts) {
      return answered(counts.received(), counts.required());
    }
    if (detail instanceof ErrorDetail.ReadTimeout counts) {
      return answered(counts.received(), counts.required());
    }
    Redaction text = new Redaction(error.getMessage());
    payload.hideValues(text);
    return text.result();
  }

  private static String answered(int received, int required) {
    return received + " of the " + required + " replicas needed answered in time";
  }

  /** A failure to prepare a statement again, which leaves the statement itself not run. */
  static Setback whilePreparing(Throwable failure, Payload payload) {
    Setback setback =
        failure instanceof CqlException refusal ? of(refusal, payload) : connectionLost(failure);
    return new Setback(setback.cause(), false, setback.reason(), setback.error());
  }
}
