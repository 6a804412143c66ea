package io.colonnade.node.internal.repair;

import com.google.common.hash.Hashing;
import io.colonnade.node.internal.cluster.ClusterMetadata;
import io.colonnade.node.internal.cluster.Replicas;
import io.colonnade.node.internal.data.TokenRange;
import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.node.internal.repair.RepairVerbs.SnapshotOrder;
import io.colonnade.node.internal.schema.Keyspace;
import io.colonnade.node.internal.schema.Schema;
import io.colonnade.node.internal.schema.SchemaCodec;
import io.colonnade.protocol.bytes.BigEndian;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/**
 * What one node's part of a snapshot holds. It is written last, so a part that has one is whole.
 *
 * @param ranges by keyspace, those that the node replicated. It may have held stale data of others.
 */
record Manifest(
    SnapshotOrder order, UUID host, Schema schema, Map<String, List<TokenRange>> ranges) {
  static final String FILE = "manifest";

  private static final int FORMAT = 1;

  static Manifest of(SnapshotOrder order, UUID host, ClusterMetadata metadata) {
    Map<String, List<TokenRange>> ranges = new TreeMap<>();
    for (Keyspace keyspace : metadata.schema().keyspaces()) {
      ranges.put(
          keyspace.name(),
          metadata.placement(keyspace.name()).ranges().stream()
              .filter(replicas -> replicas.contains(host))
              .map(Replicas::range)
              .toList());
    }
    return new Manifest(order, host, metadata.schema(), ranges);
  }

  void write(Path folder) throws IOException {
    BinaryWriter out = new BinaryWriter().writeByte(FORMAT);
    order.writeTo(out);
    SchemaCodec.SCHEMA.write(schema, out.writeUuid(host));
    out.writeMap(
        ranges,
        (keyspace, to) -> to.writeString(keyspace),
        (list, to) ->
            to.writeList(list, (range, at) -> at.writeLong(range.first()).writeLong(range.last())));
    out.writeInt(checksum(out.array(), out.size()));
    Files.write(
        folder.resolve(FILE),
        out.toByteArray(),
        StandardOpenOption.CREATE_NEW,
        StandardOpenOption.SYNC);
  }

  static Manifest read(Path folder) throws IOException {
    byte[] bytes = Files.readAllBytes(folder.resolve(FILE));
    int length = bytes.length - Integer.BYTES;
    if (length < 0 || BigEndian.getInt(bytes, length) != checksum(bytes, length)) {
      throw new RepairException(folder.resolve(FILE) + " is damaged.");
    }
    BinaryReader in = new BinaryReader(bytes, 0, length);
    in.readVersion("snapshot", FORMAT);
    return new Manifest(
        SnapshotOrder.readFrom(in),
        in.readUuid(),
        SchemaCodec.SCHEMA.read(in),
        in.readMap(
            BinaryReader::readString,
            from -> from.readList(at -> new TokenRange(at.readLong(), at.readLong()))));
  }

  private static int checksum(byte[] bytes, int length) {
    return Hashing.crc32c().hashBytes(bytes, 0, length).asInt();
  }
}
