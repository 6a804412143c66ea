package io.colonnade.mapper;

import io.colonnade.driver.ColonnadeException;

/** The entity to be changed does not exist, or has expired. Nothing was written. */
public final class EntityNotFoundException extends ColonnadeException {
  /** An absence that the message describes. */
  public EntityNotFoundException(String message) {
    super(message);
  }
}
