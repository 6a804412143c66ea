package io.colonnade.node.internal.messaging;

import io.colonnade.node.internal.env.Cancellable;
import io.colonnade.node.internal.env.Clock;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.env.Network;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One loop's connections to its peers, and its deadlines. Confined to that loop.
 *
 * <p>No request has a timer. One sweep is scheduled for the earliest deadline, so a request costs a
 * comparison, and an idle node sleeps.
 */
final class LoopMessenger implements Messenger {
  private static final long MIN_SWEEP_GAP_NANOS = 20_000_000;
  private static final Failure CONGESTED = Failure.overloaded("too much is queued for it");

  private record EpochWaiter(long epoch, long deadlineNanos, Runnable reached, Runnable overdue) {}

  private final Loop loop;
  private final Clock clock;
  private final Network network;
  private final LocalNode node;
  private final Map<UUID, Outbound> connections = new HashMap<>();
  private List<EpochWaiter> waiters = new ArrayList<>();
  private @Nullable Cancellable sweep;
  private long sweepAtNanos;

  LoopMessenger(Loop loop, Clock clock, Network network, LocalNode node) {
    this.loop = loop;
    this.clock = clock;
    this.network = network;
    this.node = node;
  }

  Loop loop() {
    return loop;
  }

  LocalNode node() {
    return node;
  }

  long nanoTime() {
    return clock.nanoTime();
  }

  @Override
  public <Q, R> void request(
      Peer to,
      Verb<Q, R> verb,
      Q request,
      long epoch,
      long deadlineNanos,
      ReplyHandler<R> handler) {
    Pending<R> pending = new Pending<>(to, verb, deadlineNanos, handler);
    Outbound connection = connectionTo(to);
    if (connection.isCongested()) {
      loop.execute(() -> pending.fail(CONGESTED));
    } else {
      connection.request(verb, request, epoch, pending);
      sweepBy(deadlineNanos);
    }
  }

  @Override
  public <Q> void send(Peer to, Verb<Q, ?> verb, Q request, long epoch) {
    Outbound connection = connectionTo(to);
    if (!connection.isCongested()) {
      connection.send(verb, request, epoch);
    }
  }

  private Outbound connectionTo(Peer peer) {
    Outbound connection = connections.get(peer.hostId());
    if (connection == null) {
      connection = new Outbound(this, network, peer);
      connections.put(peer.hostId(), connection);
    }
    return connection;
  }

  void disconnect(UUID hostId, String reason) {
    Outbound connection = connections.get(hostId);
    if (connection != null) {
      connection.onClose(reason);
    }
  }

  void forget(UUID hostId, String reason) {
    connections.remove(hostId);
    loop.execute(() -> node.onDisconnected(loop, hostId, reason));
  }

  void awaitEpoch(long epoch, long deadlineNanos, Runnable reached, Runnable overdue) {
    waiters.add(new EpochWaiter(epoch, deadlineNanos, reached, overdue));
    sweepBy(deadlineNanos);
  }

  void releaseWaiters() {
    List<EpochWaiter> candidates = waiters;
    waiters = new ArrayList<>();
    long now = clock.nanoTime();
    for (EpochWaiter waiter : candidates) {
      if (waiter.epoch() <= node.epoch()) {
        waiter.reached().run();
      } else if (waiter.deadlineNanos() - now <= 0) {
        waiter.overdue().run();
      } else {
        waiters.add(waiter);
        sweepBy(waiter.deadlineNanos());
      }
    }
  }

  void sweepBy(long deadlineNanos) {
    if (sweep != null && sweepAtNanos - deadlineNanos <= MIN_SWEEP_GAP_NANOS) {
      return;
    }
    if (sweep != null) {
      sweep.cancel();
    }
    long now = clock.nanoTime();
    long delay = Math.max(deadlineNanos - now, MIN_SWEEP_GAP_NANOS);
    sweepAtNanos = now + delay;
    sweep = loop.schedule(delay, this::sweep);
  }

  private void sweep() {
    sweep = null;
    long now = clock.nanoTime();
    for (Outbound connection : List.copyOf(connections.values())) {
      connection.sweep(now);
    }
    releaseWaiters();
  }
}
