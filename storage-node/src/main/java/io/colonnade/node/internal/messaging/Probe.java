package io.colonnade.node.internal.messaging;

import io.colonnade.node.internal.env.Cancellable;
import io.colonnade.node.internal.env.Codec;
import io.colonnade.node.internal.env.Codec.Nothing;
import java.time.Duration;

/**
 * Ends a connection that has gone silent, so that the next request makes a new one. Heartbeats only
 * watch the first loop's, and a firewall may drop another while the peer is seen to be up. Silence
 * is counted in ticks, so a node that was itself paused blames nobody.
 */
final class Probe {
  static final Verb<Nothing, Nothing> VERB = new Verb<>(4, "probe", Codec.NOTHING, Codec.NOTHING);

  private static final Duration TICK = Duration.ofSeconds(1);
  private static final int SILENT_TICKS = 5;
  private static final ReplyHandler<Nothing> IGNORE = ReplyHandler.of(reply -> {}, failure -> {});

  private final LoopMessenger messenger;
  private final Peer peer;
  private final Cancellable timer;
  private int silentTicks;

  Probe(LoopMessenger messenger, Peer peer) {
    this.messenger = messenger;
    this.peer = peer;
    timer = messenger.loop().every(TICK, this::tick);
  }

  void onHeard() {
    silentTicks = 0;
  }

  void stop() {
    timer.cancel();
  }

  private void tick() {
    if (++silentTicks > SILENT_TICKS) {
      long seconds = TICK.multipliedBy(SILENT_TICKS).toSeconds();
      messenger.disconnect(peer.hostId(), "it has not answered for " + seconds + " s");
    } else if (silentTicks > 1) {
      messenger.request(
          peer, VERB, Nothing.NOTHING, 0, messenger.nanoTime() + TICK.toNanos(), IGNORE);
    }
  }
}
