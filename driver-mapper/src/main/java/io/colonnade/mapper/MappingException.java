package io.colonnade.mapper;

import io.colonnade.driver.ColonnadeException;
import org.jspecify.annotations.Nullable;

/** A class, a table or a call does not fit the mapping. Nothing was written. */
public final class MappingException extends ColonnadeException {
  /** A problem that the message describes. */
  public MappingException(String message) {
    super(message);
  }

  /** A problem with an underlying cause. */
  public MappingException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
