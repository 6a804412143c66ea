package io.colonnade.node.internal.coordinator.round;

import org.jspecify.annotations.Nullable;

/**
 * Work in flight that may still send table data. It is its own node in its {@link Dispatcher}'s
 * list, so that tracking it costs no allocation and no timer.
 */
public abstract class Activity {
  @Nullable Activity previous;
  @Nullable Activity next;
  boolean tracked;

  /** The epoch at which the request that it serves was begun. */
  protected abstract long begunEpoch();

  /** Called every few milliseconds while it is tracked. */
  protected abstract void onTick(long nowNanos);
}
