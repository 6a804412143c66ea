package io.colonnade.driver.internal.session;

import io.colonnade.driver.NodeInfo;
import io.colonnade.driver.RequestEvent;
import io.colonnade.driver.RequestListener;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs each request that takes at least a given time, without its values. */
public final class SlowRequestLog implements RequestListener {
  private static final Logger LOG = LoggerFactory.getLogger("io.colonnade.driver.slow");
  private static final int MAX_STATEMENT_CHARS = 500;

  private final Duration threshold;

  public SlowRequestLog(Duration threshold) {
    this.threshold = threshold;
  }

  @Override
  public void onEnd(RequestEvent event) {
    if (event.latency().compareTo(threshold) < 0) {
      return;
    }
    String statement = event.statement();
    LOG.warn(
        "{} after {} ms at {}, on {}, in {} attempts: {}",
        event.failure().map(failure -> failure.getClass().getSimpleName()).orElse("Answered"),
        event.latency().toMillis(),
        event.consistency(),
        event.node().map(NodeInfo::toString).orElse("no node"),
        event.attempts(),
        statement.length() > MAX_STATEMENT_CHARS
            ? statement.substring(0, MAX_STATEMENT_CHARS) + "..."
            : statement);
  }
}
