package io.colonnade.node.internal.cluster;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import java.util.List;
import java.util.UUID;

/**
 * Which cluster this is, who votes in it, and who may not come back.
 *
 * @param founder the Raft group's one initial member, which every later voter must be told
 */
record Roster(UUID clusterId, UUID founder, List<UUID> voters, List<UUID> departed) {
  void writeTo(BinaryWriter out) {
    out.writeUuid(clusterId).writeUuid(founder).writeUuids(voters).writeUuids(departed);
  }

  static Roster readFrom(BinaryReader in) {
    return new Roster(in.readUuid(), in.readUuid(), in.readUuids(), in.readUuids());
  }
}
