package io.colonnade.node.internal.cluster;

import static io.colonnade.protocol.Consistency.QUORUM;

import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Cancellable;
import io.colonnade.node.internal.env.Environment;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorDetail;
import io.colonnade.protocol.error.WriteType;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Finds the leader, and sends it a change until it is decided. Confined to the first loop. */
final class Proposer {
  private static final Duration TIMEOUT = Duration.ofSeconds(15);
  private static final Duration ATTEMPT_TIMEOUT = Duration.ofSeconds(2);
  private static final Duration SPREAD_TIMEOUT = Duration.ofSeconds(10);

  /** Well below what the log remembers, so that no proposal is forgotten while it is in flight. */
  private static final int MAX_RUNNING = 8;

  private static final int MAX_WAITING = 1024;

  private final Environment env;
  private final Loop loop;
  private final MetadataKeeper keeper;
  private final Heartbeats heartbeats;
  private final Consensus consensus;
  private final Conditions conditions;
  private final Queue<Attempts> waiting = new ArrayDeque<>();
  private int running;
  private @Nullable UUID leader;
  private int turn;

  Proposer(
      Environment env,
      MetadataKeeper keeper,
      Heartbeats heartbeats,
      Consensus consensus,
      Conditions conditions) {
    this.env = env;
    this.loop = env.loops().get(0);
    this.keeper = keeper;
    this.heartbeats = heartbeats;
    this.consensus = consensus;
    this.conditions = conditions;
  }

  /** As {@link Cluster#propose}. */
  void propose(MetadataChange change, Callback<Boolean> callback) {
    if (waiting.size() >= MAX_WAITING) {
      callback.onFailure(
          CqlException.overloaded(
              MAX_WAITING + " changes of schema or membership are waiting on this node."));
    } else {
      waiting.add(new Attempts(change, callback));
      startNext();
    }
  }

  private void startNext() {
    while (running < MAX_RUNNING && !waiting.isEmpty()) {
      running++;
      loop.execute(waiting.remove()::start);
    }
  }

  private List<Member> liveVoters() {
    ClusterMetadata metadata = keeper.current();
    return metadata.members().stream()
        .filter(m -> metadata.voters().contains(m.hostId()) && heartbeats.isAlive(m.hostId()))
        .toList();
  }

  private int majority() {
    return keeper.current().voters().size() / 2 + 1;
  }

  private @Nullable Member nextTarget() {
    Member known = leader == null ? null : keeper.current().member(leader);
    if (known != null && heartbeats.isAlive(known.hostId())) {
      return known;
    }
    List<Member> voters = liveVoters();
    return voters.isEmpty() ? null : voters.get(Math.floorMod(turn++, voters.size()));
  }

  /** One change, from its first sending to its outcome. */
  private final class Attempts {
    private final MetadataChange change;
    private final Callback<Boolean> callback;
    private final Backoff backoff = new Backoff(Duration.ofMillis(2), Duration.ofMillis(200));
    private Cancellable timeout = () -> {};
    private byte[] entry = {};
    private boolean over;

    Attempts(MetadataChange change, Callback<Boolean> callback) {
      this.change = change;
      this.callback = callback;
    }

    void start() {
      int alive = liveVoters().size();
      if (alive < majority()) {
        end();
        callback.onFailure(unavailable(alive));
        return;
      }
      timeout = loop.schedule(TIMEOUT, this::giveUp);
      renew();
      send();
    }

    private void renew() {
      entry = Proposal.CODEC.toBytes(new Proposal(env.newId(), keeper.current().epoch(), change));
    }

    private void send() {
      if (over) {
        return;
      }
      Member target = nextTarget();
      if (target == null) {
        loop.schedule(backoff.next(), this::send);
      } else {
        long deadline = env.clock().nanoTime() + ATTEMPT_TIMEOUT.toNanos();
        consensus.submit(target, entry, deadline, verdict -> onVerdict(target, verdict));
      }
    }

    private void onVerdict(Member voter, Verdict verdict) {
      leader = verdict instanceof Verdict.Undecided undecided ? undecided.leader() : voter.hostId();
      if (over) {
        return;
      }
      if (verdict instanceof Verdict.Decided decided) {
        end();
        conditions.await(
            () -> heartbeats.allReached(decided.epoch()), SPREAD_TIMEOUT, () -> report(decided));
        return;
      }
      if (verdict instanceof Verdict.Spent) {
        renew();
      }
      loop.schedule(backoff.next(), this::send);
    }

    private void report(Verdict.Decided decided) {
      if (decided.error() != null) {
        callback.onFailure(decided.error());
      } else if (keeper.current().epoch() < decided.epoch()) {
        callback.onFailure(timedOut("The change was made, but this node has not stored it yet."));
      } else {
        callback.onSuccess(decided.changed());
      }
    }

    private void giveUp() {
      end();
      callback.onFailure(
          timedOut(
              "The nodes that vote on schema and membership did not decide within %d s. The change may yet be applied."
                  .formatted(TIMEOUT.toSeconds())));
    }

    private void end() {
      over = true;
      timeout.cancel();
      running--;
      startNext();
    }
  }

  private CqlException unavailable(int alive) {
    return new CqlException(
        new ErrorDetail.Unavailable(QUORUM, majority(), alive),
        "Cannot change schema or membership: that needs %d of the %d voting nodes, and %d can be reached."
            .formatted(majority(), keeper.current().voters().size(), alive));
  }

  private CqlException timedOut(String message) {
    return new CqlException(
        new ErrorDetail.WriteTimeout(QUORUM, 0, majority(), WriteType.SIMPLE, 0), message);
  }
}
