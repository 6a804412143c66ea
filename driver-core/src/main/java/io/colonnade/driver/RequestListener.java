package io.colonnade.driver;

/** Hears of every request's end, on an event loop. It must not block; what it throws is logged. */
@FunctionalInterface
public interface RequestListener {
  /** A request ended, just before its future completes. Each page of a result is a request. */
  void onEnd(RequestEvent event);

  /**
   * A request starts, on the thread that made it.
   *
   * @return the listener to tell of this request's end, which may carry context such as a span
   */
  default RequestListener onStart() {
    return this;
  }
}
