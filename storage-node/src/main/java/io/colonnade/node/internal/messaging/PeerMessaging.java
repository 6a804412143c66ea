package io.colonnade.node.internal.messaging;

import io.colonnade.node.internal.env.Environment;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.env.Network;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Messaging over a {@link Network}, with the controls that only the cluster layer needs. */
public final class PeerMessaging implements Messaging {
  /** The id of the one verb that a node may use before it knows its cluster. */
  public static final int OPEN_VERB = 0;

  record Route<Q, R>(Verb<Q, R> verb, RequestHandler<Q, R> handler) {}

  private final Network network;
  private final List<LoopMessenger> messengers = new ArrayList<>();
  private final AtomicReferenceArray<@Nullable Route<?, ?>> routes =
      new AtomicReferenceArray<>(Verb.LIMIT);

  public PeerMessaging(Environment env, Network network, LocalNode node) {
    this.network = network;
    for (Loop loop : env.loops()) {
      messengers.add(new LoopMessenger(loop, env.clock(), network, node));
    }
    handle(Probe.VERB, (nothing, exchange) -> exchange.reply(nothing));
  }

  @Override
  public Messenger messenger(Loop loop) {
    return messengers.get(loop.index());
  }

  @Override
  public <Q, R> void handle(Verb<Q, R> verb, RequestHandler<Q, R> handler) {
    if (!routes.compareAndSet(verb.id(), null, new Route<>(verb, handler))) {
      throw new IllegalStateException("The id of " + verb + ", " + verb.id() + ", is taken");
    }
  }

  @Nullable Route<?, ?> route(int verbId) {
    return verbId < Verb.LIMIT ? routes.get(verbId) : null;
  }

  /** Starts to serve other nodes. */
  public void listen() {
    network.listen((loop, opened) -> new Inbound(this, messengers.get(loop.index()), opened));
  }

  /**
   * Ends the other loops' connections to a peer, once {@code loop}'s has ended. If the peer lost
   * power they would look sound until a request failed on each.
   */
  public void disconnectOthers(Loop loop, UUID hostId, String reason) {
    for (LoopMessenger messenger : messengers) {
      if (messenger.loop().index() != loop.index()) {
        messenger.loop().execute(() -> messenger.disconnect(hostId, reason));
      }
    }
  }

  /** Lets through what waited for the node's epoch to rise. Safe to call from any thread. */
  public void onNewEpoch() {
    messengers.forEach(messenger -> messenger.loop().execute(messenger::releaseWaiters));
  }

  /** Ends a loop's connection to a peer, and fails its requests. Call it on that loop. */
  public void disconnect(Loop loop, UUID hostId, String reason) {
    messengers.get(loop.index()).disconnect(hostId, reason);
  }
}
