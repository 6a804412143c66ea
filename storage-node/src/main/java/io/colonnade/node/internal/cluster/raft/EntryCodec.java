package io.colonnade.node.internal.cluster.raft;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.microraft.MembershipChangeMode;
import io.microraft.model.RaftModelFactory;
import io.microraft.model.groupop.UpdateRaftGroupMembersOp;
import io.microraft.model.impl.DefaultRaftModelFactory;
import io.microraft.model.log.LogEntry;
import io.microraft.model.log.RaftGroupMembersView;
import io.microraft.model.log.SnapshotChunk;

/** The bytes of log entries and snapshots, which are the same on disk and between nodes. */
final class EntryCodec {
  static final RaftModelFactory MODEL = new DefaultRaftModelFactory();

  private EntryCodec() {}

  static void writeEntry(LogEntry entry, BinaryWriter out) {
    out.writeVarLong(entry.getIndex()).writeVarInt(entry.getTerm());
    if (entry.getOperation() instanceof UpdateRaftGroupMembersOp change) {
      out.writeBoolean(true)
          .writeUuids(Endpoint.idsOf(change.getMembers()))
          .writeUuids(Endpoint.idsOf(change.getVotingMembers()))
          .writeUuid(Endpoint.idOf(change.getEndpoint()))
          .writeString(change.getMode().name());
    } else {
      out.writeBoolean(false).writeBytes((byte[]) entry.getOperation());
    }
  }

  static LogEntry readEntry(BinaryReader in) {
    return MODEL
        .createLogEntryBuilder()
        .setIndex(in.readVarLong())
        .setTerm(in.readVarInt())
        .setOperation(in.readBoolean() ? readGroupChange(in) : in.readBytes())
        .build();
  }

  private static Object readGroupChange(BinaryReader in) {
    return MODEL
        .createUpdateRaftGroupMembersOpBuilder()
        .setMembers(Endpoint.of(in.readUuids()))
        .setVotingMembers(Endpoint.of(in.readUuids()))
        .setEndpoint(new Endpoint(in.readUuid()))
        .setMode(MembershipChangeMode.valueOf(in.readString()))
        .build();
  }

  /** A snapshot is always one chunk. */
  static void writeSnapshot(SnapshotChunk snapshot, BinaryWriter out) {
    out.writeVarLong(snapshot.getIndex()).writeVarInt(snapshot.getTerm());
    writeGroup(snapshot.getGroupMembersView(), out.writeBytes((byte[]) snapshot.getOperation()));
  }

  static SnapshotChunk readSnapshot(BinaryReader in) {
    return MODEL
        .createSnapshotChunkBuilder()
        .setIndex(in.readVarLong())
        .setTerm(in.readVarInt())
        .setOperation(in.readBytes())
        .setGroupMembersView(readGroup(in))
        .setSnapshotChunkIndex(0)
        .setSnapshotChunkCount(1)
        .build();
  }

  static void writeGroup(RaftGroupMembersView group, BinaryWriter out) {
    out.writeVarLong(group.getLogIndex())
        .writeUuids(Endpoint.idsOf(group.getMembers()))
        .writeUuids(Endpoint.idsOf(group.getVotingMembers()));
  }

  static RaftGroupMembersView readGroup(BinaryReader in) {
    return MODEL
        .createRaftGroupMembersViewBuilder()
        .setLogIndex(in.readVarLong())
        .setMembers(Endpoint.of(in.readUuids()))
        .setVotingMembers(Endpoint.of(in.readUuids()))
        .build();
  }
}
