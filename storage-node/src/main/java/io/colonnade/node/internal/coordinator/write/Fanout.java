package io.colonnade.node.internal.coordinator.write;

import static io.colonnade.node.internal.env.Codec.Nothing.NOTHING;

import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.protocol.error.CqlException;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a step for each of many items, a window at a time, so that one large batch cannot overload
 * its own replicas. After a failure it starts no more, and reports it once the rest have ended.
 */
public final class Fanout<T> implements Callback<Nothing> {
  private static final int WINDOW = 256;

  private final Iterator<T> items;
  private final BiConsumer<T, Callback<Nothing>> step;
  private final Callback<Nothing> callback;
  private int running;
  private boolean starting;
  private @Nullable CqlException error;

  private Fanout(List<T> items, BiConsumer<T, Callback<Nothing>> step, Callback<Nothing> callback) {
    this.items = items.iterator();
    this.step = step;
    this.callback = callback;
  }

  public static <T> void run(
      List<T> items, BiConsumer<T, Callback<Nothing>> step, Callback<Nothing> callback) {
    new Fanout<>(items, step, callback).advance();
  }

  @Override
  public void onSuccess(Nothing nothing) {
    running--;
    advance();
  }

  @Override
  public void onFailure(CqlException failure) {
    error = error == null ? failure : error;
    running--;
    advance();
  }

  private void advance() {
    if (starting) {
      return;
    }
    starting = true;
    while (error == null && running < WINDOW && items.hasNext()) {
      running++;
      step.accept(items.next(), this);
    }
    starting = false;
    if (running == 0 && error != null) {
      callback.onFailure(error);
    } else if (running == 0) {
      callback.onSuccess(NOTHING);
    }
  }
}
