package io.colonnade.node.internal.coordinator;

import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.messaging.Exchange;
import io.colonnade.node.internal.messaging.Failure;
import io.colonnade.node.internal.messaging.Messaging;
import io.colonnade.node.internal.messaging.Messenger;
import io.colonnade.node.internal.messaging.Peer;
import io.colonnade.node.internal.messaging.ReplyHandler;
import io.colonnade.node.internal.messaging.RequestHandler;
import io.colonnade.node.internal.messaging.Verb;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;

/** One life of a {@link RigNode}'s messaging. It serializes every message, and may reorder them. */
final class RigMessenger implements Messaging, Messenger {
  private final Rig rig;
  private final RigNode node;
  private final Loop loop;
  private final Map<Integer, RequestHandler<?, ?>> handlers = new HashMap<>();

  RigMessenger(Rig rig, RigNode node, Loop loop) {
    this.rig = rig;
    this.node = node;
    this.loop = loop;
  }

  @Override
  public Messenger messenger(Loop unused) {
    return this;
  }

  @Override
  public <Q, R> void handle(Verb<Q, R> verb, RequestHandler<Q, R> handler) {
    handlers.put(verb.id(), handler);
  }

  @Override
  public <Q, R> void request(
      Peer to,
      Verb<Q, R> verb,
      Q request,
      long epoch,
      long deadlineNanos,
      ReplyHandler<R> handler) {
    Call<Q, R> call = new Call<>(to, verb, epoch, handler);
    long timeLeft = deadlineNanos - node.process.nanoTime();
    loop.schedule(Math.max(0, timeLeft), () -> call.finish(h -> h.onFailure(to, Failure.TIMEOUT)));
    call.send(request);
  }

  @Override
  public <Q> void send(Peer to, Verb<Q, ?> verb, Q request, long epoch) {
    new Call<>(to, verb, epoch, null).send(request);
  }

  private final class Call<Q, R> implements Exchange<R> {
    private final Peer to;
    private final RigNode target;
    private final Verb<Q, R> verb;
    private final long epoch;
    private ReplyHandler<R> handler;

    Call(Peer to, Verb<Q, R> verb, long epoch, ReplyHandler<R> handler) {
      this.to = to;
      this.verb = verb;
      this.epoch = epoch;
      this.handler = handler;
      target = rig.node((int) to.hostId().getLeastSignificantBits());
    }

    @SuppressWarnings("unchecked") // The handler was registered with this verb.
    void send(Q request) {
      byte[] bytes = verb.request().toBytes(request);
      RigMessenger receiver = target.messenger;
      var server = (RequestHandler<Q, R>) receiver.handlers.get(verb.id());
      Rig.Message message = new Rig.Message(node.index, target.index, verb.name(), false);
      rig.sent.add(message);
      carry(
          message,
          receiver.loop,
          () -> {
            if (epoch > target.metadata().epoch()) {
              target.forceCatchUp();
            }
            server.handle(verb.request().fromBytes(bytes), this);
          });
    }

    @Override
    public UUID sender() {
      return node.selfId();
    }

    @Override
    public long epoch() {
      return epoch;
    }

    @Override
    public Loop loop() {
      return target.messenger.loop;
    }

    @Override
    public void reply(R reply) {
      byte[] bytes = verb.reply().toBytes(reply);
      answer(listener -> listener.onReply(to, verb.reply().fromBytes(bytes)));
    }

    @Override
    public void fail(Failure failure) {
      answer(
          listener -> {
            if (failure.kind() == Failure.Kind.STALE_EPOCH) {
              node.forceCatchUp();
            }
            listener.onFailure(to, failure);
          });
    }

    private void answer(Consumer<ReplyHandler<R>> outcome) {
      carry(
          new Rig.Message(target.index, node.index, verb.name(), true),
          loop,
          () -> finish(outcome));
    }

    private void carry(Rig.Message message, Loop receiver, Runnable arrival) {
      if (!node.down && !target.down && !rig.lost.test(message)) {
        Duration latency = Duration.ofNanos(rig.simulator.random().nextLong(50_000, 1_000_000));
        receiver.schedule(latency, arrival);
      }
    }

    void finish(Consumer<ReplyHandler<R>> outcome) {
      ReplyHandler<R> listener = handler;
      handler = null;
      if (listener != null) {
        outcome.accept(listener);
      }
    }
  }
}
