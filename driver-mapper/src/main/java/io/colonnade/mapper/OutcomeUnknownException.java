package io.colonnade.mapper;

import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.Outcome;
import java.util.List;

/**
 * A conditional write got no answer, and the mapper could not find out whether it was applied. It
 * was applied once or not at all. Read the entity before deciding to repeat it.
 */
public final class OutcomeUnknownException extends ColonnadeException {
  /** An unsettled write, with the failure that left it in doubt. */
  public OutcomeUnknownException(String message, Throwable cause) {
    super(message, Outcome.MAY_HAVE_BEEN_APPLIED, List.of(), cause);
  }
}
