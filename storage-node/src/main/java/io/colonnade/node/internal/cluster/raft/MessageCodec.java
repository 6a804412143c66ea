package io.colonnade.node.internal.cluster.raft;

import static io.colonnade.node.internal.cluster.raft.EntryCodec.MODEL;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.microraft.model.message.AppendEntriesFailureResponse;
import io.microraft.model.message.AppendEntriesRequest;
import io.microraft.model.message.AppendEntriesSuccessResponse;
import io.microraft.model.message.InstallSnapshotRequest;
import io.microraft.model.message.InstallSnapshotResponse;
import io.microraft.model.message.PreVoteRequest;
import io.microraft.model.message.PreVoteResponse;
import io.microraft.model.message.RaftMessage;
import io.microraft.model.message.TriggerLeaderElectionRequest;
import io.microraft.model.message.VoteRequest;
import io.microraft.model.message.VoteResponse;

/** The bytes of a Raft message: its sender, its term, its kind, and that kind's fields. */
final class MessageCodec {
  /** The handshake keeps clusters apart, so all groups can have the same name. */
  static final String GROUP = "metadata";

  /** Sent by ordinal. */
  private enum Kind {
    APPEND,
    APPENDED,
    NOT_APPENDED,
    SNAPSHOT,
    SNAPSHOT_WANTED,
    PRE_VOTE,
    PRE_VOTED,
    VOTE,
    VOTED,
    TAKE_OVER
  }

  private MessageCodec() {}

  static byte[] encode(RaftMessage message) {
    BinaryWriter out = new BinaryWriter();
    out.writeUuid(Endpoint.idOf(message.getSender())).writeVarInt(message.getTerm());
    if (message instanceof AppendEntriesRequest m) {
      out.writeEnum(Kind.APPEND)
          .writeVarInt(m.getPreviousLogTerm())
          .writeVarLong(m.getPreviousLogIndex())
          .writeVarLong(m.getCommitIndex())
          .writeList(m.getLogEntries(), EntryCodec::writeEntry)
          .writeVarLong(m.getQuerySequenceNumber())
          .writeVarLong(m.getFlowControlSequenceNumber());
    } else if (message instanceof AppendEntriesSuccessResponse m) {
      out.writeEnum(Kind.APPENDED)
          .writeVarLong(m.getLastLogIndex())
          .writeVarLong(m.getQuerySequenceNumber())
          .writeVarLong(m.getFlowControlSequenceNumber());
    } else if (message instanceof AppendEntriesFailureResponse m) {
      out.writeEnum(Kind.NOT_APPENDED)
          .writeVarLong(m.getExpectedNextIndex())
          .writeVarLong(m.getQuerySequenceNumber())
          .writeVarLong(m.getFlowControlSequenceNumber());
    } else if (message instanceof InstallSnapshotRequest m) {
      out.writeEnum(Kind.SNAPSHOT)
          .writeBoolean(m.isSenderLeader())
          .writeVarInt(m.getSnapshotTerm())
          .writeVarLong(m.getSnapshotIndex())
          .writeVarInt(m.getTotalSnapshotChunkCount())
          .writeUuids(Endpoint.idsOf(m.getSnapshottedMembers()))
          .writeVarLong(m.getQuerySequenceNumber())
          .writeVarLong(m.getFlowControlSequenceNumber());
      EntryCodec.writeGroup(m.getGroupMembersView(), out);
      out.writeBoolean(m.getSnapshotChunk() != null);
      if (m.getSnapshotChunk() != null) {
        EntryCodec.writeSnapshot(m.getSnapshotChunk(), out);
      }
    } else if (message instanceof InstallSnapshotResponse m) {
      out.writeEnum(Kind.SNAPSHOT_WANTED)
          .writeVarLong(m.getSnapshotIndex())
          .writeVarInt(m.getRequestedSnapshotChunkIndex())
          .writeVarLong(m.getQuerySequenceNumber())
          .writeVarLong(m.getFlowControlSequenceNumber());
    } else if (message instanceof PreVoteRequest m) {
      out.writeEnum(Kind.PRE_VOTE)
          .writeVarInt(m.getLastLogTerm())
          .writeVarLong(m.getLastLogIndex());
    } else if (message instanceof PreVoteResponse m) {
      out.writeEnum(Kind.PRE_VOTED).writeBoolean(m.isGranted());
    } else if (message instanceof VoteRequest m) {
      out.writeEnum(Kind.VOTE)
          .writeVarInt(m.getLastLogTerm())
          .writeVarLong(m.getLastLogIndex())
          .writeBoolean(m.isSticky());
    } else if (message instanceof VoteResponse m) {
      out.writeEnum(Kind.VOTED).writeBoolean(m.isGranted());
    } else if (message instanceof TriggerLeaderElectionRequest m) {
      out.writeEnum(Kind.TAKE_OVER)
          .writeVarInt(m.getLastLogTerm())
          .writeVarLong(m.getLastLogIndex());
    } else {
      throw new IllegalArgumentException("Unknown Raft message " + message);
    }
    return out.toByteArray();
  }

  static RaftMessage decode(byte[] bytes) {
    BinaryReader in = new BinaryReader(bytes);
    Endpoint sender = new Endpoint(in.readUuid());
    int term = in.readVarInt();
    return switch (in.readEnum(Kind.values())) {
      case APPEND ->
          MODEL
              .createAppendEntriesRequestBuilder()
              .setGroupId(GROUP)
              .setSender(sender)
              .setTerm(term)
              .setPreviousLogTerm(in.readVarInt())
              .setPreviousLogIndex(in.readVarLong())
              .setCommitIndex(in.readVarLong())
              .setLogEntries(in.readList(EntryCodec::readEntry))
              .setQuerySequenceNumber(in.readVarLong())
              .setFlowControlSequenceNumber(in.readVarLong())
              .build();
      case APPENDED ->
          MODEL
              .createAppendEntriesSuccessResponseBuilder()
              .setGroupId(GROUP)
              .setSender(sender)
              .setTerm(term)
              .setLastLogIndex(in.readVarLong())
              .setQuerySequenceNumber(in.readVarLong())
              .setFlowControlSequenceNumber(in.readVarLong())
              .build();
      case NOT_APPENDED ->
          MODEL
              .createAppendEntriesFailureResponseBuilder()
              .setGroupId(GROUP)
              .setSender(sender)
              .setTerm(term)
              .setExpectedNextIndex(in.readVarLong())
              .setQuerySequenceNumber(in.readVarLong())
              .setFlowControlSequenceNumber(in.readVarLong())
              .build();
      case SNAPSHOT ->
          MODEL
              .createInstallSnapshotRequestBuilder()
              .setGroupId(GROUP)
              .setSender(sender)
              .setTerm(term)
              .setSenderLeader(in.readBoolean())
              .setSnapshotTerm(in.readVarInt())
              .setSnapshotIndex(in.readVarLong())
              .setTotalSnapshotChunkCount(in.readVarInt())
              .setSnapshottedMembers(Endpoint.of(in.readUuids()))
              .setQuerySequenceNumber(in.readVarLong())
              .setFlowControlSequenceNumber(in.readVarLong())
              .setGroupMembersView(EntryCodec.readGroup(in))
              .setSnapshotChunk(in.readBoolean() ? EntryCodec.readSnapshot(in) : null)
              .build();
      case SNAPSHOT_WANTED ->
          MODEL
              .createInstallSnapshotResponseBuilder()
              .setGroupId(GROUP)
              .setSender(sender)
              .setTerm(term)
              .setSnapshotIndex(in.readVarLong())
              .setRequestedSnapshotChunkIndex(in.readVarInt())
              .setQuerySequenceNumber(in.readVarLong())
              .setFlowControlSequenceNumber(in.readVarLong())
              .build();
      case PRE_VOTE ->
          MODEL
              .createPreVoteRequestBuilder()
              .setGroupId(GROUP)
              .setSender(sender)
              .setTerm(term)
              .setLastLogTerm(in.readVarInt())
              .setLastLogIndex(in.readVarLong())
              .build();
      case PRE_VOTED ->
          MODEL
              .createPreVoteResponseBuilder()
              .setGroupId(GROUP)
              .setSender(sender)
              .setTerm(term)
              .setGranted(in.readBoolean())
              .build();
      case VOTE ->
          MODEL
              .createVoteRequestBuilder()
              .setGroupId(GROUP)
              .setSender(sender)
              .setTerm(term)
              .setLastLogTerm(in.readVarInt())
              .setLastLogIndex(in.readVarLong())
              .setSticky(in.readBoolean())
              .build();
      case VOTED ->
          MODEL
              .createVoteResponseBuilder()
              .setGroupId(GROUP)
              .setSender(sender)
              .setTerm(term)
              .setGranted(in.readBoolean())
              .build();
      case TAKE_OVER ->
          MODEL
              .createTriggerLeaderElectionRequestBuilder()
              .setGroupId(GROUP)
              .setSender(sender)
              .setTerm(term)
              .setLastLogTerm(in.readVarInt())
              .setLastLogIndex(in.readVarLong())
              .build();
    };
  }
}
