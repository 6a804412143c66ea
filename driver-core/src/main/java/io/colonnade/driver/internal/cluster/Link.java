package io.colonnade.driver.internal.cluster;

import io.colonnade.driver.internal.concurrent.Backoff;
import io.colonnade.driver.internal.concurrent.GuardedFuture;
import io.colonnade.driver.internal.connection.Connection;
import io.colonnade.driver.internal.connection.Connector;
import io.colonnade.protocol.error.CqlException;
import io.netty.channel.EventLoop;
import io.netty.util.concurrent.ScheduledFuture;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one event loop connected to one node. That loop owns its state; other threads may only read
 * it.
 */
public final class Link {
  private static final Logger LOG = LoggerFactory.getLogger(Link.class);

  /** However many requests ask, a dead node is not tried more often than this. */
  private static final long MIN_SPACING_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  private final InetSocketAddress address;
  private final EventLoop loop;
  private final Connector connector;
  private final Backoff backoff;
  private final Function<Connection, CompletableFuture<?>> setUp;

  private volatile @Nullable Connection connection;
  private volatile String problem = "not connected";
  private volatile long downSinceNanos = System.nanoTime();

  private @Nullable CompletableFuture<Boolean> nextAttempt;
  private @Nullable ScheduledFuture<?> timer;
  private long lastAttemptNanos = System.nanoTime() - MIN_SPACING_NANOS;
  private boolean connecting;
  private boolean closed;

  Link(
      InetSocketAddress address,
      EventLoop loop,
      Connector connector,
      Backoff backoff,
      Function<Connection, CompletableFuture<?>> setUp) {
    this.address = address;
    this.loop = loop;
    this.connector = connector;
    this.backoff = backoff;
    this.setUp = setUp;
  }

  public @Nullable Connection connection() {
    return connection;
  }

  /** Why there is no connection. */
  public String whyDown() {
    return "skipped, down for "
        + TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - downSinceNanos)
        + " s: "
        + problem;
  }

  EventLoop loop() {
    return loop;
  }

  /** Cuts the backoff short. The future tells whether the link is up after the next attempt. */
  CompletableFuture<Boolean> connectNow() {
    if (connection != null || closed) {
      return CompletableFuture.completedFuture(!closed);
    }
    if (nextAttempt == null) {
      nextAttempt = new CompletableFuture<>();
      if (!connecting) {
        scheduleAttempt(lastAttemptNanos + MIN_SPACING_NANOS - System.nanoTime());
      }
    }
    return nextAttempt;
  }

  /** Another node thinks that this one is down. The heartbeat decides. */
  void suspect() {
    Connection current = connection;
    if (current != null) {
      current.suspect();
    }
  }

  /** Stops reconnecting, and closes the connection once its requests have ended. */
  void close() {
    closed = true;
    if (timer != null) {
      timer.cancel(false);
    }
    Connection current = connection;
    if (current != null) {
      current.retire(new IOException("the node has left or moved"));
    }
    report(false);
  }

  private void scheduleAttempt(long delayNanos) {
    if (timer != null) {
      timer.cancel(false);
    }
    if (!closed && !loop.isShuttingDown()) {
      timer = loop.schedule(this::attempt, delayNanos, TimeUnit.NANOSECONDS);
    }
  }

  private void attempt() {
    connecting = true;
    lastAttemptNanos = System.nanoTime();
    connector
        .connect(address, loop)
        .thenCompose(opened -> setUp.apply(opened).thenApply(done -> opened))
        .whenComplete(
            (opened, failure) -> {
              connecting = false;
              if (failure == null) {
                onOpened(opened);
              } else {
                onFailed(failure);
              }
            });
  }

  private void onOpened(Connection opened) {
    if (closed) {
      opened.close();
      return;
    }
    LOG.debug("Connected to {}", address);
    connection = opened;
    backoff.reset();
    opened.whenUnusable().thenAccept(this::onLost);
    report(connection != null);
  }

  private void onFailed(Throwable failure) {
    String before = problem;
    problem = Connector.describe(failure);
    Throwable cause = GuardedFuture.unwrap(failure);
    // A node that is down is ordinary. One that is up and refuses needs someone's attention.
    if ((cause instanceof CqlException || cause instanceof SSLException)
        && !problem.equals(before)) {
      LOG.warn("Cannot connect to {}: {}", address, problem);
    } else {
      LOG.debug("Cannot connect to {}: {}", address, problem);
    }
    scheduleAttempt(backoff.nextNanos());
    report(false);
  }

  private void onLost(Throwable reason) {
    connection = null;
    problem = Connector.describe(reason);
    downSinceNanos = System.nanoTime();
    if (!closed && !loop.isShuttingDown()) {
      LOG.info("Lost the connection to {}: {}", address, problem);
    }
    scheduleAttempt(backoff.nextNanos());
  }

  private void report(boolean up) {
    CompletableFuture<Boolean> waiting = nextAttempt;
    nextAttempt = null;
    if (waiting != null) {
      waiting.complete(up);
    }
  }
}
