package io.colonnade.node.internal.coordinator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorCode;

/** Assertions on the errors that clients get. */
final class Errors {
  private Errors() {}

  static CqlException assertFails(ErrorCode code, Runnable action) {
    CqlException error = catchThrowableOfType(CqlException.class, action::run);
    assertThat(error).as("the error").isNotNull();
    assertThat(error.code()).as(error.getMessage()).isEqualTo(code);
    return error;
  }
}
