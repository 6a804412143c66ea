package io.colonnade.node.internal.cluster;

import io.colonnade.node.internal.env.Codec;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.node.internal.env.Environment;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.messaging.Failure;
import io.colonnade.node.internal.messaging.Messaging;
import io.colonnade.node.internal.messaging.Peer;
import io.colonnade.node.internal.messaging.PeerMessaging;
import io.colonnade.node.internal.messaging.ReplyHandler;
import io.colonnade.node.internal.messaging.Verb;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * Pulls committed metadata from a peer that is ahead. This is how a node that does not vote learns
 * of changes, and how any node learns of them while Raft has no leader. Confined to the first loop.
 */
final class CatchUp {
  private static final Duration TIMEOUT = Duration.ofSeconds(10);

  /** After this long, a pull that has not ended no longer keeps another from starting. */
  private static final Duration PATIENCE = Duration.ofMillis(400);

  private static final Verb<Nothing, byte[]> PULL =
      new Verb<>(PeerMessaging.OPEN_VERB, "pull metadata", Codec.NOTHING, Codec.BYTES);

  private final Environment env;
  private final Loop loop;
  private final Messaging messaging;
  private final MetadataKeeper keeper;
  private long wantedEpoch;
  private long wantedAtNanos;

  CatchUp(Environment env, Messaging messaging, MetadataKeeper keeper) {
    this.env = env;
    this.loop = env.loops().get(0);
    this.messaging = messaging;
    this.keeper = keeper;
    messaging.handle(
        PULL,
        (nothing, exchange) -> exchange.reply(ClusterMetadata.CODEC.toBytes(keeper.current())));
  }

  /** Pulls from {@code peer}, which has {@code epoch}, unless that is here or on its way. */
  void reach(Peer peer, long epoch) {
    long current = keeper.current().epoch();
    long now = env.clock().nanoTime();
    boolean underWay = epoch <= wantedEpoch && now - wantedAtNanos < PATIENCE.toNanos();
    if (current > 0 && epoch > current && !underWay) {
      wantedEpoch = epoch;
      wantedAtNanos = now;
      pull(peer, failure -> wantedEpoch = 0);
    }
  }

  /** The metadata shows up in the keeper, or else {@code failed} runs. */
  void pull(Peer peer, Consumer<Failure> failed) {
    long deadline = env.clock().nanoTime() + TIMEOUT.toNanos();
    Consumer<byte[]> adopt = bytes -> env.metadataLoop().execute(() -> adopt(bytes, failed));
    messaging
        .messenger(loop)
        .request(peer, PULL, Nothing.NOTHING, 0, deadline, ReplyHandler.of(adopt, failed));
  }

  private void adopt(byte[] bytes, Consumer<Failure> failed) {
    try {
      keeper.adopt(ClusterMetadata.CODEC.fromBytes(bytes));
    } catch (RuntimeException unreadable) {
      loop.execute(() -> failed.accept(Failure.error(String.valueOf(unreadable.getMessage()))));
    }
  }
}
