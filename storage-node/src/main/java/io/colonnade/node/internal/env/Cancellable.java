package io.colonnade.node.internal.env;

/** A timer or subscription. Cancelling twice, or after the end, does nothing. */
@FunctionalInterface
public interface Cancellable {
  void cancel();
}
