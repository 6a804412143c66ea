package io.colonnade.driver.internal.request;

import io.colonnade.driver.Options;
import io.colonnade.driver.RequestListener;
import io.colonnade.driver.RetryPolicy;
import io.colonnade.driver.internal.codec.Codecs;
import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * What all of a session's requests share.
 *
 * @param defaults with consistency, serial consistency, timeout and page size set
 * @param speculationNanos how long to wait before a second, parallel attempt, or 0 for none
 */
public record RequestSettings(
    Options defaults,
    Limits limits,
    RetryPolicy retryPolicy,
    long speculationNanos,
    List<RequestListener> listeners,
    @Nullable Executor callbackExecutor,
    Codecs codecs) {

  /**
   * Bounds on memory.
   *
   * @param requests how many may be in flight or queued
   * @param totalBytes the size of their values together
   * @param requestBytes the size of any one
   */
  public record Limits(int requests, long totalBytes, int requestBytes, int preparedStatements) {}
}
