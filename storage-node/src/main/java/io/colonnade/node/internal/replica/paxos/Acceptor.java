package io.colonnade.node.internal.replica.paxos;

import io.colonnade.node.internal.data.Findings;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.PartitionKey;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.replica.layout.Keys;
import io.colonnade.node.internal.replica.layout.Merger;
import io.colonnade.node.internal.replica.layout.Shape;
import io.colonnade.node.internal.replica.layout.TableRead;
import io.colonnade.node.internal.replica.writer.Transaction;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.node.internal.storage.Cursor;
import io.colonnade.node.internal.storage.Space;
import io.colonnade.node.internal.storage.StoreReader;
import java.util.Arrays;

/**
 * One partition's Paxos state within one task of the writer. So every step is atomic with the data
 * that it reads or writes, and is on disk before its answer leaves.
 */
public final class Acceptor {
  private final Transaction transaction;
  private final Merger merger;
  private final Table table;
  private final Keys keys;
  private PaxosState state;

  public Acceptor(Transaction transaction, Merger merger, Table table, PartitionKey key) {
    this.transaction = transaction;
    this.merger = merger;
    this.table = table;
    keys = new Keys(table.storageId(), key);
    state = stateAt(transaction, keys.head());
  }

  /** The state that is stored under a partition's {@link Keys#head}. */
  public static PaxosState stateAt(StoreReader store, byte[] key) {
    byte[] value = store.get(Space.PAXOS, key);
    return value == null ? PaxosState.NONE : PaxosState.CODEC.fromBytes(value);
  }

  /** Whether anything of the partition is stored, if only a tombstone. */
  public static boolean hasData(StoreReader store, Keys keys) {
    try (Cursor cursor = store.prefixCursor()) {
      return cursor.seek(keys.head()) && Arrays.compareUnsigned(cursor.key(), keys.end()) < 0;
    }
  }

  public PaxosState state() {
    return state;
  }

  public Promise prepare(Ballot ballot, ReadCommand command) {
    if (state.promised().isAbove(ballot)) {
      return new Promise(PaxosState.promising(state.promised()), Findings.NONE);
    }
    learn(PaxosState.promising(ballot));
    return new Promise(state, read(command));
  }

  /** Returns the promised ballot, which is the proposal's if it was accepted. */
  public Ballot accept(Proposal proposal) {
    if (!state.promised().isAbove(proposal.ballot())) {
      learn(PaxosState.accepting(proposal));
    }
    return state.promised();
  }

  public void commit(Proposal proposal) {
    merge(PaxosState.committing(proposal));
  }

  /** Takes in another replica's state. To hold a commit is to hold its data, so that comes too. */
  public void merge(PaxosState other) {
    Partition update = other.committed().update();
    if (update != null) {
      merger.merge(transaction, table, update);
    }
    learn(other);
  }

  /**
   * Decides an update in one step, as only a partition's sole replica may, and only with nothing
   * unfinished. No replica can have missed the update, so the state need not keep it. No state is
   * needed at all if there is no promise to overrule and every read sees the update's timestamp.
   */
  public void commitAlone(Ballot ballot, long timestamp, Partition update) {
    merger.merge(transaction, table, update);
    if (state.promised().isAbove(Ballot.ZERO) || !Shape.isOneEntry(table)) {
      Proposal commit = new Proposal(ballot, timestamp, state.committed().lineage(), null);
      learn(PaxosState.committing(commit));
    }
  }

  /**
   * Whether the partition has no data, here or in the state, and no ballot of this era or later.
   */
  public boolean isIdle(long era) {
    return state.promised().era() < era && !state.holdsUpdate() && !hasData(transaction, keys);
  }

  /** The caller must know that the partition was idle on every replica. */
  public void forgetIfIdle(long era) {
    if (isIdle(era)) {
      state = PaxosState.NONE;
      transaction.delete(Space.PAXOS, keys.head());
    }
  }

  public Findings read(ReadCommand command) {
    return TableRead.read(transaction, table, command, true, Long.MAX_VALUE);
  }

  private void learn(PaxosState news) {
    state = state.merge(news);
    transaction.put(Space.PAXOS, keys.head(), PaxosState.CODEC.toBytes(state));
  }
}
