package io.colonnade.driver.objects;

import io.colonnade.driver.OverloadedException;
import io.colonnade.driver.internal.lane.Engine;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** An idempotent request that a blocking caller starts ahead of needing its result. */
final class InFlight<T> {
  private final Engine engine;
  private final Supplier<CompletableFuture<T>> request;
  private final CompletableFuture<T> started;

  InFlight(Engine engine, Supplier<CompletableFuture<T>> request) {
    this.engine = engine;
    this.request = request;
    this.started = request.get();
  }

  T await() {
    try {
      return engine.block(() -> started);
    } catch (OverloadedException busy) {
      // Starting early must not cost the caller its right to wait for room.
      return engine.block(request);
    }
  }

  void cancel() {
    started.cancel(false);
  }
}
