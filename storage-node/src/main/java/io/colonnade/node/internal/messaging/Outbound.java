package io.colonnade.node.internal.messaging;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.node.internal.env.FormatException;
import io.colonnade.node.internal.env.Network;
import io.colonnade.node.internal.messaging.Failure.Kind;
import io.colonnade.node.internal.messaging.Outbox.MessageKind;
import io.netty.util.collection.IntObjectHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A connection that one loop made to one peer, and the requests that wait on it. */
final class Outbound implements Network.Receiver {
  /** Odd, so ids repeat only after 2^32 requests; large, so that they scatter in the table. */
  private static final int ID_STEP = 0x9E3779B9;

  private final LoopMessenger messenger;
  private final UUID hostId;
  private final Network.Connection connection;
  private final Outbox outbox;
  private final IntObjectHashMap<Pending<?>> pending = new IntObjectHashMap<>();
  private final @Nullable Probe probe;
  private int lastId;
  private boolean opened;
  private boolean ended;

  Outbound(LoopMessenger messenger, Network network, Peer peer) {
    this.messenger = messenger;
    hostId = peer.hostId();
    connection = network.connect(messenger.loop(), peer.peerAddress(), this);
    outbox = new Outbox(messenger.loop(), connection);
    probe = messenger.loop().index() == 0 ? null : new Probe(messenger, peer);
  }

  boolean isCongested() {
    return outbox.isCongested();
  }

  <Q, R> void request(Verb<Q, R> verb, Q request, long epoch, Pending<R> waiting) {
    do {
      lastId += ID_STEP;
    } while (lastId == 0);
    encode(lastId, verb, request, epoch);
    pending.put(lastId, waiting);
    outbox.end();
  }

  <Q> void send(Verb<Q, ?> verb, Q request, long epoch) {
    encode(0, verb, request, epoch);
    outbox.end();
  }

  private <Q> void encode(int id, Verb<Q, ?> verb, Q request, long epoch) {
    BinaryWriter out = outbox.begin(MessageKind.REQUEST);
    verb.request().write(request, out.writeInt(id).writeByte(verb.id()).writeVarLong(epoch));
  }

  @Override
  public void onOpen() {
    if (!ended) {
      LocalNode node = messenger.node();
      BinaryWriter hello = new BinaryWriter();
      new Hello(node.clusterId(), new PeerAddress(node.hostId(), node.peerAddress()), hostId)
          .writeTo(hello);
      opened = true;
      connection.send(hello.array(), hello.size());
      outbox.open();
    }
  }

  @Override
  public void onPacket(byte[] packet) {
    if (probe != null) {
      probe.onHeard();
    }
    BinaryReader in = new BinaryReader(packet);
    try {
      while (in.hasRemaining() && !ended) {
        MessageKind type = in.readEnum(MessageKind.ALL);
        BinaryReader message = in.slice(in.readInt());
        if (type == MessageKind.REFUSAL) {
          onRefusal(message.readBoolean(), message.readString());
        } else {
          onAnswer(type, message);
        }
      }
    } catch (FormatException e) {
      onClose("it sent a malformed message: " + e.getMessage());
    }
  }

  private void onRefusal(boolean expelled, String reason) {
    if (expelled) {
      messenger.node().onExpelled();
    }
    end(new Failure(Kind.UNREACHABLE, reason));
  }

  private void onAnswer(MessageKind type, BinaryReader in) {
    int id = in.readInt();
    long epoch = in.readVarLong();
    Failure failure =
        type == MessageKind.FAILURE
            ? new Failure(in.readEnum(Kind.values()), in.readString())
            : null;
    Pending<?> waiting = pending.remove(id);
    if (waiting == null) {
      return;
    }
    boolean behind = epoch > messenger.node().epoch();
    if (behind) {
      messenger.node().onBehind(waiting.peer(), epoch);
    }
    if (failure == null) {
      waiting.reply(in);
    } else if (behind && failure.kind() == Kind.STALE_EPOCH) {
      messenger.awaitEpoch(
          epoch,
          waiting.deadlineNanos(),
          () -> waiting.fail(failure),
          () -> waiting.fail(Failure.TIMEOUT));
    } else {
      waiting.fail(failure);
    }
  }

  @Override
  public void onClose(String reason) {
    end(new Failure(opened ? Kind.CONNECTION_LOST : Kind.UNREACHABLE, reason));
  }

  private void end(Failure failure) {
    if (!ended) {
      ended = true;
      if (probe != null) {
        probe.stop();
      }
      outbox.close();
      List<Pending<?>> lost = new ArrayList<>(pending.values());
      pending.clear();
      messenger.forget(hostId, failure.detail());
      // A write can fail inside a call to request, whose handler must not be called from there.
      messenger.loop().execute(() -> lost.forEach(waiting -> waiting.fail(failure)));
    }
  }

  /** Fails what is overdue, and asks for another sweep for the rest. */
  void sweep(long nowNanos) {
    List<Integer> overdue = new ArrayList<>();
    for (var entry : pending.entries()) {
      long deadline = entry.value().deadlineNanos();
      if (deadline - nowNanos <= 0) {
        overdue.add(entry.key());
      } else {
        messenger.sweepBy(deadline);
      }
    }
    for (int id : overdue) {
      Pending<?> waiting = pending.remove(id);
      if (waiting != null) {
        waiting.fail(Failure.TIMEOUT);
      }
    }
  }
}
