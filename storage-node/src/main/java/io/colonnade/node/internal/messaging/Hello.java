package io.colonnade.node.internal.messaging;

import io.colonnade.node.internal.env.Addresses;
import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.node.internal.env.FormatException;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The first packet of a connection: who calls, and whom it expects. Requests follow without
 * waiting, and a callee that objects answers none of them.
 *
 * @param clusterId null if the caller is new and only asks a seed for the metadata
 */
record Hello(@Nullable UUID clusterId, PeerAddress caller, UUID callee) {
  private static final int MAGIC = 0x434F4C4E;
  private static final int FORMAT = 1;

  void writeTo(BinaryWriter out) {
    out.writeInt(MAGIC).writeByte(FORMAT).writeNullableUuid(clusterId).writeUuid(caller.hostId());
    Addresses.write(caller.peerAddress(), out);
    out.writeUuid(callee);
  }

  static Hello readFrom(BinaryReader in) {
    if (in.readInt() != MAGIC) {
      throw new FormatException("this is the port on which Colonnade nodes talk to each other");
    }
    in.readVersion("peer messages", FORMAT);
    return new Hello(
        in.readNullableUuid(), new PeerAddress(in.readUuid(), Addresses.read(in)), in.readUuid());
  }

  /** Why {@code node} must not serve this caller, or null if it may. */
  @Nullable String objection(LocalNode node) {
    if (clusterId == null) {
      return null;
    }
    if (!clusterId.equals(node.clusterId())) {
      return "the node there belongs to cluster " + node.clusterId() + ", not " + clusterId;
    }
    if (!callee.equals(node.hostId())) {
      return "the node there has host id " + node.hostId() + ", not " + callee;
    }
    return null;
  }
}
