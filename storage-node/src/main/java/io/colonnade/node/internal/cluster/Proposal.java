package io.colonnade.node.internal.cluster;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.node.internal.env.Codec;
import java.util.UUID;

/**
 * A change as the log holds it.
 *
 * @param id the same each time it is sent
 * @param epoch its proposer's epoch when it was first sent, so that it cannot be in the log earlier
 */
record Proposal(UUID id, long epoch, MetadataChange change) {
  private static final int FORMAT = 1;

  static final Codec<Proposal> CODEC = Codec.of(Proposal::writeTo, Proposal::readFrom);

  private void writeTo(BinaryWriter out) {
    ChangeCodec.write(change, out.writeByte(FORMAT).writeUuid(id).writeVarLong(epoch));
  }

  private static Proposal readFrom(BinaryReader in) {
    in.readVersion("a metadata change", FORMAT);
    return new Proposal(in.readUuid(), in.readVarLong(), ChangeCodec.read(in));
  }
}
