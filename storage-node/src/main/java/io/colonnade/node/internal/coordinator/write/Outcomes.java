package io.colonnade.node.internal.coordinator.write;

import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorCode;
import io.colonnade.protocol.error.ErrorDetail;
import io.colonnade.protocol.error.WriteType;

/** Keeps errors honest about whether a write took effect. */
public final class Outcomes {
  private Outcomes() {}

  /**
   * The error to report once part of a write may have been applied. Unavailable and Overloaded tell
   * a client that nothing was done and that it may send again, so they become a timeout.
   */
  public static CqlException inDoubt(CqlException error, Consistency level, WriteType type) {
    if (error.code() != ErrorCode.UNAVAILABLE && error.code() != ErrorCode.OVERLOADED) {
      return error;
    }
    int required = error.detail() instanceof ErrorDetail.Unavailable lack ? lack.required() : 1;
    return new CqlException(
        new ErrorDetail.WriteTimeout(level, 0, required, type, 0),
        "The write was begun and may have been applied, but a later step was refused: "
            + error.getMessage());
  }
}
