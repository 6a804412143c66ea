package io.colonnade.node.internal.data;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.bytes.BigEndian;
import io.colonnade.protocol.ring.Murmur3;
import io.colonnade.protocol.ring.PartitionKeys;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A partition's key, which sorts by its token and then by its bytes. */
public final class PartitionKey implements Scope, Comparable<PartitionKey> {
  private final byte[] bytes;
  private final long token;

  private PartitionKey(byte[] bytes, long token) {
    this.bytes = bytes;
    this.token = token;
  }

  /** The key with these column values, or with one array that {@link #bytes} gave. */
  public static PartitionKey of(byte[]... values) {
    byte[] bytes = PartitionKeys.join(values);
    return new PartitionKey(bytes, Murmur3.token(bytes));
  }

  public byte[] bytes() {
    return bytes;
  }

  public long token() {
    return token;
  }

  /** The value of each of the table's partition key columns. */
  public byte[][] values(Table table) {
    return PartitionKeys.split(bytes, table.partitionKey().size());
  }

  public void writeTo(BinaryWriter out) {
    out.writeLong(token).writeBytes(bytes);
  }

  public static PartitionKey readFrom(BinaryReader in) {
    long token = in.readLong();
    return new PartitionKey(in.readBytes(), token);
  }

  /** Writes the key as bytes that sort as keys do, and are a prefix of no other key's. */
  public void writeSortable(BinaryWriter out) {
    SortKeyWriter.writeString(bytes, out.writeLong(token ^ Long.MIN_VALUE));
  }

  /** Reads what {@link #writeSortable} wrote at {@code offset}. */
  public static PartitionKey readSortable(byte[] source, int offset) {
    long token = BigEndian.getLong(source, offset) ^ Long.MIN_VALUE;
    return new PartitionKey(new SortKeyReader(source, offset + Long.BYTES).readString(), token);
  }

  @Override
  public int compareTo(PartitionKey other) {
    return token != other.token
        ? Long.compare(token, other.token)
        : Arrays.compareUnsigned(bytes, other.bytes);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PartitionKey that
        && token == that.token
        && Arrays.equals(bytes, that.bytes);
  }

  @Override
  public int hashCode() {
    return Long.hashCode(token);
  }

  @Override
  public String toString() {
    return HexFormat.of().formatHex(bytes);
  }
}
