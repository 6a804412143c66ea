package io.colonnade.node.internal.cql.select;

import io.colonnade.node.internal.data.PartitionKey;
import io.colonnade.node.internal.data.Position;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.bytes.BigEndian;
import io.colonnade.protocol.bytes.WireReader;
import io.colonnade.protocol.bytes.WireWriter;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.ring.Murmur3;

/**
 * Where a page ended. The client holds it, so it is checked when it comes back: a checksum ties it
 * to its table and direction, and it is only ever a position within what the statement reads
 * anyway.
 *
 * @param remaining how many more rows LIMIT allows
 * @param inPartition how many rows of the position's partition have been returned
 */
record PagingState(Position position, int remaining, int inPartition) {
  private static final int FORMAT = 1;

  byte[] encode(Table table, boolean reversed) {
    WireWriter out =
        new WireWriter()
            .writeByte(FORMAT)
            .writeBytes(position.key().bytes())
            .writeBytes(position.edge())
            .writeInt(remaining)
            .writeInt(inPartition);
    return out.writeLong(checksum(out.array(), out.size(), table, reversed)).toByteArray();
  }

  static PagingState decode(byte[] bytes, Table table, boolean reversed) {
    int length = bytes.length - Long.BYTES;
    if (length < 1
        || bytes[0] != FORMAT
        || BigEndian.getLong(bytes, length) != checksum(bytes, length, table, reversed)) {
      throw foreign();
    }
    WireReader in = new WireReader(bytes, 1, length - 1);
    byte[] key = in.readRaw(in.readInt());
    byte[] edge = in.readBytes();
    int remaining = in.readInt();
    int inPartition = in.readInt();
    if (remaining <= 0 || inPartition < 0 || in.remaining() > 0) {
      throw foreign();
    }
    return new PagingState(new Position(PartitionKey.of(key), edge), remaining, inPartition);
  }

  static CqlException foreign() {
    return CqlException.protocol("The paging state is damaged, or belongs to another query");
  }

  private static long checksum(byte[] bytes, int length, Table table, boolean reversed) {
    WireWriter subject = new WireWriter().writeUuid(table.id()).writeByte(reversed ? 1 : 0);
    return Murmur3.token(subject.writeRaw(bytes, 0, length).toByteArray());
  }
}
