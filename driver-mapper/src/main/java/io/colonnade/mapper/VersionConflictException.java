package io.colonnade.mapper;

import io.colonnade.driver.ColonnadeException;

/** An entity was changed, created or deleted since its version was read. Nothing was written. */
public final class VersionConflictException extends ColonnadeException {
  /** A conflict that the message describes. */
  public VersionConflictException(String message) {
    super(message);
  }
}
