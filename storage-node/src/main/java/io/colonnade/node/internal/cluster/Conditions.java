package io.colonnade.node.internal.cluster;

import io.colonnade.node.internal.env.Cancellable;
import io.colonnade.node.internal.env.Loop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Waits for states of the metadata and of the peers, without polling. Confined to its loop. */
final class Conditions {
  private static final class Waiter {
    final BooleanSupplier condition;
    final Runnable action;
    Cancellable timer = () -> {};

    Waiter(BooleanSupplier condition, Runnable action) {
      this.condition = condition;
      this.action = action;
    }
  }

  private final Loop loop;
  private final List<Waiter> waiters = new ArrayList<>();

  Conditions(Loop loop) {
    this.loop = loop;
  }

  /** Runs {@code action} once the condition holds, which may be now. */
  void await(BooleanSupplier condition, Runnable action) {
    waiters.add(new Waiter(condition, action));
    check();
  }

  /** Runs {@code action} once the condition holds, or else after {@code patience}. */
  void await(BooleanSupplier condition, Duration patience, Runnable action) {
    Waiter waiter = new Waiter(condition, action);
    waiter.timer = loop.schedule(patience, () -> release(waiter));
    waiters.add(waiter);
    check();
  }

  /** Something that conditions depend on has changed. */
  void check() {
    for (Waiter waiter : List.copyOf(waiters)) {
      if (waiter.condition.getAsBoolean()) {
        release(waiter);
      }
    }
  }

  private void release(Waiter waiter) {
    if (waiters.remove(waiter)) {
      waiter.timer.cancel();
      waiter.action.run();
    }
  }
}
