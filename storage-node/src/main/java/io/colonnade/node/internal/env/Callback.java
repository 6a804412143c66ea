package io.colonnade.node.internal.env;

import io.colonnade.protocol.error.CqlException;
import java.util.function.Consumer;

/** Hears the outcome of an operation: exactly one call, on the loop that asked. */
public interface Callback<T> {
  void onSuccess(T value);

  void onFailure(CqlException error);

  static <T> Callback<T> of(Consumer<T> success, Consumer<CqlException> failure) {
    return new Callback<>() {
      @Override
      public void onSuccess(T value) {
        success.accept(value);
      }

      @Override
      public void onFailure(CqlException error) {
        failure.accept(error);
      }
    };
  }
}
