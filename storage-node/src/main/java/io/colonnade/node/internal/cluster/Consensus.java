package io.colonnade.node.internal.cluster;

import io.colonnade.node.internal.cluster.raft.ReplicatedLog;
import io.colonnade.node.internal.env.Codec;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.node.internal.env.Environment;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.messaging.Messaging;
import io.colonnade.node.internal.messaging.Messenger;
import io.colonnade.node.internal.messaging.ReplyHandler;
import io.colonnade.node.internal.messaging.Verb;
import io.colonnade.node.internal.storage.Store;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Joins the Raft log, on the metadata loop, to the messenger, on the first. Its methods may be
 * called from any thread.
 */
final class Consensus {
  private static final Verb<byte[], Nothing> RAFT =
      new Verb<>(2, "raft", Codec.BYTES, Codec.NOTHING);
  private static final Verb<byte[], Verdict> PROPOSE =
      new Verb<>(3, "propose", Codec.BYTES, Verdict.CODEC);

  private final Environment env;
  private final Store store;
  private final MetadataKeeper keeper;
  private final Heartbeats heartbeats;
  private final Consumer<RuntimeException> fatal;
  private final Loop metadataLoop;
  private final Loop firstLoop;
  private final Messenger messenger;

  // Confined to the metadata loop, and null until the node knows its cluster.
  private @Nullable ReplicatedLog<Verdict> log;
  private @Nullable VoterKeeper voters;

  Consensus(
      Environment env,
      Store store,
      Messaging messaging,
      MetadataKeeper keeper,
      Heartbeats heartbeats,
      Consumer<RuntimeException> fatal) {
    this.env = env;
    this.store = store;
    this.keeper = keeper;
    this.heartbeats = heartbeats;
    this.fatal = fatal;
    metadataLoop = env.metadataLoop();
    firstLoop = env.loops().get(0);
    messenger = messaging.messenger(firstLoop);
    messaging.handle(RAFT, (message, exchange) -> receive(message));
    messaging.handle(PROPOSE, (entry, exchange) -> append(entry, exchange.loop(), exchange::reply));
  }

  void start() {
    metadataLoop.execute(
        () -> {
          UUID founder = keeper.decided().roster().founder();
          MetadataMachine machine = new MetadataMachine(keeper, this::reviewVoters, fatal);
          log = new ReplicatedLog<>(env, store, keeper.selfId(), founder, machine, this::send);
          voters = new VoterKeeper(env, log, keeper, heartbeats::isAlive);
          try {
            log.resume();
          } catch (RuntimeException unreadable) {
            fatal.accept(unreadable);
          }
        });
  }

  /** Has the leader check that the right nodes vote. */
  void reviewVoters() {
    metadataLoop.execute(
        () -> {
          if (voters != null) {
            voters.review();
          }
        });
  }

  /** If this node leads, passes that on, so that its stopping holds up no change. */
  void stepDown(Runnable done) {
    metadataLoop.execute(
        () -> {
          if (voters == null) {
            done.run();
          } else {
            voters.stepDown(done);
          }
        });
  }

  /** Asks a voter to decide. Call it on the first loop, where the verdict arrives. */
  void submit(Member voter, byte[] entry, long deadlineNanos, Consumer<Verdict> verdict) {
    if (voter.hostId().equals(keeper.selfId())) {
      append(entry, firstLoop, verdict);
    } else {
      ReplyHandler<Verdict> handler =
          ReplyHandler.of(verdict, failure -> verdict.accept(new Verdict.Undecided(null)));
      messenger.request(voter, PROPOSE, entry, 0, deadlineNanos, handler);
    }
  }

  private void append(byte[] entry, Loop caller, Consumer<Verdict> verdict) {
    Consumer<@Nullable Verdict> answer =
        result -> {
          UUID leader = log == null ? null : log.leader();
          Verdict known = result == null ? new Verdict.Undecided(leader) : result;
          caller.execute(() -> verdict.accept(known));
        };
    metadataLoop.execute(
        () -> {
          if (log == null) {
            answer.accept(null);
          } else {
            log.append(entry, answer);
          }
        });
  }

  private void receive(byte[] message) {
    metadataLoop.execute(
        () -> {
          if (log != null) {
            log.receive(message);
          }
        });
  }

  private void send(UUID hostId, byte[] message) {
    Member member = keeper.decided().member(hostId);
    if (member != null) {
      firstLoop.execute(() -> messenger.send(member, RAFT, message, 0));
    }
  }
}
