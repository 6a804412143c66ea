package io.colonnade.node.internal.cluster.raft;

import static io.colonnade.node.internal.cluster.raft.EntryCodec.MODEL;
import static io.colonnade.node.internal.storage.Space.CLUSTER;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.node.internal.storage.Batch;
import io.colonnade.node.internal.storage.Cursor;
import io.colonnade.node.internal.storage.Store;
import io.microraft.RaftEndpoint;
import io.microraft.model.log.LogEntry;
import io.microraft.model.log.RaftGroupMembersView;
import io.microraft.model.log.SnapshotChunk;
import io.microraft.model.log.SnapshotEntry;
import io.microraft.model.persistence.RaftEndpointPersistentState;
import io.microraft.model.persistence.RaftTermPersistentState;
import io.microraft.persistence.RaftStore;
import io.microraft.persistence.RestoredRaftState;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Raft's durable state. Each value starts with its format. Confined to the metadata loop. */
final class RaftStorage implements RaftStore {
  private static final int FORMAT = 1;
  private static final byte[] VOTING = {'v'};
  private static final byte[] TERM = {'t'};
  private static final byte[] SNAPSHOT = {'s'};
  private static final byte ENTRY = 'e';

  private final Store store;
  private Batch unflushed = new Batch();

  RaftStorage(Store store) {
    this.store = store;
  }

  /** Whether this node has ever run Raft. */
  boolean exists() {
    return store.get(CLUSTER, VOTING) != null;
  }

  /** What is stored. For a node that has never run Raft, that is an empty log. */
  RestoredRaftState restore(UUID self, UUID founder) {
    BinaryReader voting = read(VOTING);
    BinaryReader stored = read(SNAPSHOT);
    SnapshotChunk snapshot = stored == null ? null : EntryCodec.readSnapshot(stored);
    List<RaftEndpoint> initial = List.of(new Endpoint(founder));
    return new RestoredRaftState(
        MODEL
            .createRaftEndpointPersistentStateBuilder()
            .setLocalEndpoint(new Endpoint(self))
            .setVoting(voting == null ? self.equals(founder) : voting.readBoolean())
            .build(),
        MODEL
            .createRaftGroupMembersViewBuilder()
            .setLogIndex(0)
            .setMembers(initial)
            .setVotingMembers(initial)
            .build(),
        restoreTerm(),
        snapshot == null ? null : entryOf(snapshot),
        restoreLog(snapshot));
  }

  private RaftTermPersistentState restoreTerm() {
    BinaryReader in = read(TERM);
    int term = in == null ? 0 : in.readVarInt();
    UUID votedFor = in == null ? null : in.readNullableUuid();
    return MODEL
        .createRaftTermPersistentStateBuilder()
        .setTerm(term)
        .setVotedFor(votedFor == null ? null : new Endpoint(votedFor))
        .build();
  }

  private List<LogEntry> restoreLog(@Nullable SnapshotChunk snapshot) {
    List<LogEntry> entries = new ArrayList<>();
    try (Cursor cursor = store.cursor(CLUSTER)) {
      for (boolean on = cursor.seek(key(0)); on && cursor.key()[0] == ENTRY; on = cursor.next()) {
        entries.add(EntryCodec.readEntry(open(cursor.value())));
      }
    }
    if (snapshot != null && entries.stream().anyMatch(entry -> contradicts(entry, snapshot))) {
      // The power failed after a leader's snapshot was stored, and before the log gave way to it.
      truncateLogEntriesFrom(0);
      return List.of();
    }
    return entries;
  }

  private static boolean contradicts(LogEntry entry, SnapshotChunk snapshot) {
    return entry.getIndex() == snapshot.getIndex() && entry.getTerm() != snapshot.getTerm();
  }

  private static SnapshotEntry entryOf(SnapshotChunk snapshot) {
    return MODEL
        .createSnapshotEntryBuilder()
        .setIndex(snapshot.getIndex())
        .setTerm(snapshot.getTerm())
        .setSnapshotChunks(List.of(snapshot))
        .setGroupMembersView(snapshot.getGroupMembersView())
        .build();
  }

  @Override
  public void persistAndFlushLocalEndpoint(RaftEndpointPersistentState state) {
    put(VOTING, value().writeBoolean(state.isVoting()));
    flush();
  }

  /** The initial group is the founder, whom the metadata names. */
  @Override
  public void persistAndFlushInitialGroupMembers(RaftGroupMembersView members) {}

  @Override
  public void persistAndFlushTerm(RaftTermPersistentState state) {
    RaftEndpoint votedFor = state.getVotedFor();
    UUID vote = votedFor == null ? null : Endpoint.idOf(votedFor);
    put(TERM, value().writeVarInt(state.getTerm()).writeNullableUuid(vote));
    flush();
  }

  @Override
  public void persistLogEntries(List<LogEntry> entries) {
    for (LogEntry entry : entries) {
      BinaryWriter value = value();
      EntryCodec.writeEntry(entry, value);
      put(key(entry.getIndex()), value);
    }
  }

  @Override
  public void persistSnapshotChunk(SnapshotChunk snapshot) {
    BinaryWriter value = value();
    EntryCodec.writeSnapshot(snapshot, value);
    put(SNAPSHOT, value);
  }

  @Override
  public void truncateLogEntriesFrom(long first) {
    unflushed.deleteRange(CLUSTER, key(first), key(Long.MAX_VALUE));
  }

  @Override
  public void truncateLogEntriesUntil(long last) {
    unflushed.deleteRange(CLUSTER, key(0), key(last + 1));
  }

  /** This is for snapshots that arrived in part, and one of a single chunk never does. */
  @Override
  public void deleteSnapshotChunks(long logIndex, int snapshotChunkCount) {}

  @Override
  public void flush() {
    if (!unflushed.isEmpty()) {
      store.write(unflushed);
      unflushed = new Batch();
    }
  }

  private void put(byte[] key, BinaryWriter value) {
    unflushed.put(CLUSTER, key, value.toByteArray());
  }

  private @Nullable BinaryReader read(byte[] key) {
    byte[] value = store.get(CLUSTER, key);
    return value == null ? null : open(value);
  }

  private static BinaryReader open(byte[] value) {
    BinaryReader in = new BinaryReader(value);
    in.readVersion("Raft state", FORMAT);
    return in;
  }

  private static BinaryWriter value() {
    return new BinaryWriter().writeByte(FORMAT);
  }

  private static byte[] key(long index) {
    return new BinaryWriter(9).writeByte(ENTRY).writeLong(index).toByteArray();
  }
}
