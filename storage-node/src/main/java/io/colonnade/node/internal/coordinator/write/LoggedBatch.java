package io.colonnade.node.internal.coordinator.write;

import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.cluster.ClusterMetadata;
import io.colonnade.node.internal.cluster.Member;
import io.colonnade.node.internal.coordinator.round.Defeat;
import io.colonnade.node.internal.coordinator.round.Dispatcher;
import io.colonnade.node.internal.coordinator.round.Operation;
import io.colonnade.node.internal.coordinator.round.Plan;
import io.colonnade.node.internal.coordinator.round.Planner;
import io.colonnade.node.internal.coordinator.round.Round;
import io.colonnade.node.internal.data.Mutation;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.node.internal.replica.Requests.Write;
import io.colonnade.protocol.error.WriteType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * A batch of which all or nothing is applied in the end. It is stored on this node and one other
 * before any of it is written, and removed once all of it is.
 */
public final class LoggedBatch extends Operation<Nothing> {
  private final BatchLog log;
  private final List<Mutation> mutations;
  private final Consumer<Callback<Nothing>> writeAll;
  private final BacklogKey key;

  public LoggedBatch(
      Dispatcher dispatcher,
      BatchLog log,
      List<Mutation> mutations,
      Consumer<Callback<Nothing>> writeAll,
      Callback<Nothing> callback) {
    super(dispatcher, callback);
    this.log = log;
    this.mutations = mutations;
    this.writeAll = writeAll;
    key =
        new BacklogKey(
            BacklogKey.BATCH,
            dispatcher.cluster().selfId(),
            begunEpoch(),
            dispatcher.clock().nowMicros(),
            dispatcher.loop().random().nextLong());
  }

  @Override
  protected void attempt() {
    ClusterMetadata metadata = dispatcher.cluster().metadata();
    List<Write> writes = new ArrayList<>();
    for (Mutation mutation : mutations) {
      long tableId = Planner.current(metadata, mutation.table()).storageId();
      writes.add(new Write(tableId, List.of(mutation.update())));
    }
    Plan plan =
        dispatcher.planner().planTwoCopies(metadata, mutations.get(0).table(), keepers(metadata));
    new Store(plan, new BatchLog.Entry(key, writes))
        .start(dispatcher.complete(plan, plan.self(), plan.alive()));
  }

  /** This node, and a few other live ones of which one will do. */
  private List<Member> keepers(ClusterMetadata metadata) {
    Cluster cluster = dispatcher.cluster();
    List<Member> keepers = new ArrayList<>();
    List<Member> members = metadata.members();
    int offset = dispatcher.loop().random().nextInt(members.size());
    for (int i = 0; i < members.size(); i++) {
      Member member = members.get((offset + i) % members.size());
      boolean usable = member.state() == Member.State.NORMAL && cluster.isAlive(member);
      if (member.hostId().equals(cluster.selfId()) || (usable && keepers.size() < 8)) {
        keepers.add(member);
      }
    }
    return keepers;
  }

  private final class Store extends Round<Nothing> {
    private final BatchLog.Entry entry;
    private long keepers;

    Store(Plan plan, BatchLog.Entry entry) {
      super(LoggedBatch.this, plan);
      this.entry = entry;
    }

    @Override
    protected void ask(long keeper) {
      keepers |= keeper;
      send(keeper, log.store(), entry);
    }

    @Override
    protected void onQuorum() {
      writeAll.accept(Callback.of(this::onWritten, LoggedBatch.this::fail));
    }

    @Override
    protected void onDefeat(Defeat defeat) {
      fail(defeat.asWriteError(WriteType.BATCH_LOG));
    }

    /** If a removal is lost, the batch is merely written twice. */
    private void onWritten(Nothing nothing) {
      for (long rest = keepers; rest != 0; rest &= rest - 1) {
        dispatcher.messenger().send(plan.member(rest), log.remove().verb(), key, 0);
      }
      succeed(nothing);
    }
  }
}
