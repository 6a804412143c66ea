package io.colonnade.node.internal.messaging;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.node.internal.env.FormatException;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.env.Network;
import io.colonnade.node.internal.messaging.Outbox.MessageKind;
import io.colonnade.node.internal.messaging.PeerMessaging.Route;
import java.time.Duration;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A connection that a peer made to this node: checks its hello, then serves its requests. */
final class Inbound implements Network.Receiver {
  private static final Logger LOG = LoggerFactory.getLogger(Inbound.class);
  private static final Duration HELLO_TIMEOUT = Duration.ofSeconds(30);
  private static final Duration CATCH_UP_TIMEOUT = Duration.ofSeconds(10);
  private static final long MAX_HELD_BYTES = 32 << 20;

  private final PeerMessaging messaging;
  private final LoopMessenger messenger;
  private final LocalNode node;
  private final Outbox outbox;
  private @Nullable Hello hello;
  private boolean refused;
  private boolean closed;
  private long heldBytes;

  Inbound(PeerMessaging messaging, LoopMessenger messenger, Network.Connection connection) {
    this.messaging = messaging;
    this.messenger = messenger;
    node = messenger.node();
    outbox = new Outbox(messenger.loop(), connection);
  }

  @Override
  public void onOpen() {
    outbox.open();
    messenger.loop().schedule(HELLO_TIMEOUT, this::closeUnlessWelcome);
  }

  private void closeUnlessWelcome() {
    if (hello == null || refused) {
      outbox.close();
    }
  }

  @Override
  public void onPacket(byte[] packet) {
    BinaryReader in = new BinaryReader(packet);
    try {
      if (refused) {
        return;
      }
      if (hello == null) {
        greet(Hello.readFrom(in));
        return;
      }
      while (in.hasRemaining()) {
        if (in.readEnum(MessageKind.ALL) != MessageKind.REQUEST) {
          throw new FormatException("expected a request");
        }
        receive(hello, in.slice(in.readInt()));
      }
    } catch (FormatException e) {
      if (hello == null) {
        refuse(false, String.valueOf(e.getMessage()));
      } else {
        LOG.warn("{} sent a malformed message: {}", hello.caller(), e.getMessage());
        outbox.close();
      }
    }
  }

  private void greet(Hello greeting) {
    hello = greeting;
    String objection = greeting.objection(node);
    if (objection != null) {
      refuse(false, objection);
    } else if (node.hasDeparted(greeting.caller().hostId())) {
      refuse(true, "this node has been taken out of the cluster");
    }
  }

  /** The caller hangs up. If this end did, with requests unread, a reset could lose the reason. */
  private void refuse(boolean expelled, String reason) {
    refused = true;
    outbox.begin(MessageKind.REFUSAL).writeBoolean(expelled).writeString(reason);
    outbox.end();
  }

  private void receive(Hello from, BinaryReader in) {
    int id = in.readInt();
    int verbId = in.readByte();
    long epoch = in.readVarLong();
    Route<?, ?> route = messaging.route(verbId);
    if (route == null || (from.clusterId() == null && verbId != PeerMessaging.OPEN_VERB)) {
      fail(id, Failure.error("it does not serve request number " + verbId));
    } else if (outbox.isCongested() || heldBytes > MAX_HELD_BYTES) {
      fail(id, Failure.overloaded("it has too much queued for this node"));
    } else if (epoch > node.epoch()) {
      node.onBehind(from.caller(), epoch);
      hold(route, id, epoch, in);
    } else {
      serve(route, id, epoch, in);
    }
  }

  private void hold(Route<?, ?> route, int id, long epoch, BinaryReader body) {
    int bytes = body.remaining() + 128;
    heldBytes += bytes;
    messenger.awaitEpoch(
        epoch,
        messenger.nanoTime() + CATCH_UP_TIMEOUT.toNanos(),
        () -> {
          heldBytes -= bytes;
          serve(route, id, epoch, body);
        },
        () -> {
          heldBytes -= bytes;
          fail(id, Failure.overloaded("it could not catch up with epoch " + epoch));
        });
  }

  private <Q, R> void serve(Route<Q, R> route, int id, long epoch, BinaryReader body) {
    Answer<R> answer = new Answer<>(route.verb(), id, epoch);
    try {
      route.handler().handle(route.verb().request().read(body), answer);
    } catch (RuntimeException e) {
      answer.crash(e);
    }
  }

  private void fail(int id, Failure failure) {
    if (id != 0 && !closed) {
      begin(MessageKind.FAILURE, id).writeEnum(failure.kind()).writeString(failure.detail());
      outbox.end();
    }
  }

  private BinaryWriter begin(MessageKind type, int id) {
    return outbox.begin(type).writeInt(id).writeVarLong(node.epoch());
  }

  @Override
  public void onClose(String reason) {
    closed = true;
    outbox.close();
  }

  private final class Answer<R> implements Exchange<R> {
    private final Verb<?, R> verb;
    private final int id;
    private final long epoch;

    Answer(Verb<?, R> verb, int id, long epoch) {
      this.verb = verb;
      this.id = id;
      this.epoch = epoch;
    }

    @Override
    public UUID sender() {
      return Objects.requireNonNull(hello).caller().hostId();
    }

    @Override
    public long epoch() {
      return epoch;
    }

    @Override
    public Loop loop() {
      return messenger.loop();
    }

    @Override
    public void reply(R reply) {
      if (id != 0 && !closed) {
        try {
          verb.reply().write(reply, begin(MessageKind.REPLY, id));
        } catch (RuntimeException e) {
          crash(e);
          return;
        }
        outbox.end();
      }
    }

    @Override
    public void fail(Failure failure) {
      Inbound.this.fail(id, failure);
    }

    void crash(RuntimeException cause) {
      LOG.error("Failed to serve {} for {}", verb, sender(), cause);
      fail(Failure.error(cause.toString()));
    }
  }
}
