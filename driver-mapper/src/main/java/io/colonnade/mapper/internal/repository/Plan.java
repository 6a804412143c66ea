package io.colonnade.mapper.internal.repository;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.colonnade.driver.internal.lane.Binder;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * A plain write that is ready to be sent, alone or in a batch. It is stamped when it is asked for,
 * and before any read that it needs, so that writes take effect in the order of their calls.
 *
 * @param finish starts what is left to do once the statements have been applied
 */
record Plan(List<Binder> statements, Supplier<CompletableFuture<Void>> finish) {
  static Plan of(List<Binder> statements) {
    return new Plan(statements, () -> completedFuture(null));
  }
}
