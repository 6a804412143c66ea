package io.colonnade.node.internal.cluster;

import io.colonnade.node.internal.cluster.MetadataChange.AlterSchema;
import io.colonnade.node.internal.cluster.MetadataChange.Drained;
import io.colonnade.node.internal.cluster.MetadataChange.Fetched;
import io.colonnade.node.internal.cluster.MetadataChange.Join;
import io.colonnade.node.internal.cluster.MetadataChange.Leave;
import io.colonnade.node.internal.cluster.MetadataChange.PutNote;
import io.colonnade.node.internal.cluster.MetadataChange.Readdress;
import io.colonnade.node.internal.cluster.MetadataChange.RecordVoters;
import io.colonnade.node.internal.env.Addresses;
import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.node.internal.schema.SchemaCodec;

/** The bytes of a {@link MetadataChange}: its kind, then its fields in order. */
final class ChangeCodec {
  /** Stored by ordinal. */
  private enum Kind {
    ALTER_SCHEMA,
    PUT_NOTE,
    JOIN,
    LEAVE,
    FETCHED,
    READDRESS,
    RECORD_VOTERS,
    DRAINED
  }

  private ChangeCodec() {}

  static void write(MetadataChange change, BinaryWriter out) {
    if (change instanceof AlterSchema alter) {
      SchemaCodec.CHANGE.write(alter.change(), out.writeEnum(Kind.ALTER_SCHEMA));
    } else if (change instanceof PutNote note) {
      out.writeEnum(Kind.PUT_NOTE).writeString(note.key()).writeNullableBytes(note.value());
    } else if (change instanceof Join join) {
      join.member().writeTo(out.writeEnum(Kind.JOIN));
      out.writeNullableUuid(join.replaces()).writeVarLong(join.topologyEpoch());
    } else if (change instanceof Leave leave) {
      out.writeEnum(Kind.LEAVE).writeUuid(leave.hostId()).writeBoolean(leave.dead());
      out.writeMap(leave.extraTokens(), (id, to) -> to.writeUuid(id), Member::writeTokens);
      out.writeVarLong(leave.topologyEpoch());
    } else if (change instanceof Fetched fetched) {
      out.writeEnum(Kind.FETCHED).writeUuid(fetched.hostId()).writeVarLong(fetched.topologyEpoch());
    } else if (change instanceof Drained drained) {
      out.writeEnum(Kind.DRAINED).writeUuid(drained.hostId());
    } else if (change instanceof Readdress moved) {
      out.writeEnum(Kind.READDRESS).writeUuid(moved.hostId());
      Addresses.write(moved.peerAddress(), out);
      Addresses.write(moved.cqlAddress(), out);
    } else {
      RecordVoters group = (RecordVoters) change;
      out.writeEnum(Kind.RECORD_VOTERS).writeUuids(group.voters()).writeUuids(group.learners());
    }
  }

  static MetadataChange read(BinaryReader in) {
    return switch (in.readEnum(Kind.values())) {
      case ALTER_SCHEMA -> new AlterSchema(SchemaCodec.CHANGE.read(in));
      case PUT_NOTE -> new PutNote(in.readString(), in.readNullableBytes());
      case JOIN -> new Join(Member.readFrom(in), in.readNullableUuid(), in.readVarLong());
      case LEAVE ->
          new Leave(
              in.readUuid(),
              in.readBoolean(),
              in.readMap(BinaryReader::readUuid, from -> from.readList(BinaryReader::readLong)),
              in.readVarLong());
      case FETCHED -> new Fetched(in.readUuid(), in.readVarLong());
      case DRAINED -> new Drained(in.readUuid());
      case READDRESS -> new Readdress(in.readUuid(), Addresses.read(in), Addresses.read(in));
      case RECORD_VOTERS -> new RecordVoters(in.readUuids(), in.readUuids());
    };
  }
}
