package io.colonnade.node.internal.replica.layout;

import io.colonnade.node.internal.data.Cell;
import io.colonnade.node.internal.data.PartitionKey;
import io.colonnade.node.internal.data.TokenRange;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.protocol.bytes.BigEndian;
import java.util.Arrays;

/**
 * The stored keys of one partition. Each is the table's id, the token and the partition key, and
 * then one of:
 *
 * <pre>
 * 1                           the head
 * 1 column path               an element of the head's row
 * 2 end                       a range tombstone
 * 3 clustering                a row
 * 3 clustering column path    an element of a row
 * </pre>
 */
public final class Keys {
  static final byte HEAD = 1;
  static final byte RANGES = 2;
  static final byte ROWS = 3;
  private static final byte END = 4;

  private final PartitionKey partition;

  /** The head's key. All others differ from it only from its last byte on. */
  private final byte[] head;

  public Keys(long tableId, PartitionKey partition) {
    this.partition = partition;
    BinaryWriter out = new BinaryWriter(2 * Long.BYTES + partition.bytes().length + 16);
    partition.writeSortable(out.writeLong(tableId));
    head = out.writeByte(HEAD).toByteArray();
  }

  /** The keys of the partition that a stored key belongs to. */
  public static Keys of(byte[] key) {
    return new Keys(tableIdOf(key), PartitionKey.readSortable(key, Long.BYTES));
  }

  /** The bound before all keys of a range of tokens. */
  public static byte[] start(long tableId, TokenRange range) {
    return at(tableId, range.first());
  }

  /** The bound after all keys of a range of tokens. */
  public static byte[] end(long tableId, TokenRange range) {
    return range.last() == Long.MAX_VALUE
        ? at(tableId + 1, Long.MIN_VALUE)
        : at(tableId, range.last() + 1);
  }

  /** The bound before all keys of a token. */
  public static byte[] at(long tableId, long token) {
    byte[] bound = new byte[2 * Long.BYTES];
    BigEndian.putLong(bound, 0, tableId);
    BigEndian.putLong(bound, Long.BYTES, token ^ Long.MIN_VALUE);
    return bound;
  }

  public static long tableIdOf(byte[] key) {
    return BigEndian.getLong(key, 0);
  }

  public static long tokenOf(byte[] key) {
    return BigEndian.getLong(key, Long.BYTES) ^ Long.MIN_VALUE;
  }

  public PartitionKey partition() {
    return partition;
  }

  /** The partition's first key. It also names the partition's Paxos state. */
  public byte[] head() {
    return head;
  }

  /** The bound after all of the partition's keys. */
  public byte[] end() {
    return in(END, new byte[0]);
  }

  byte[] range(byte[] end) {
    return in(RANGES, end);
  }

  /** The key of a row, or the bound at an edge of a slice. */
  byte[] row(byte[] position) {
    return in(ROWS, position);
  }

  /**
   * Which of {@link #HEAD}, {@link #RANGES} and {@link #ROWS} holds one of the partition's keys.
   */
  byte sectionOf(byte[] key) {
    return key[head.length - 1];
  }

  boolean isRange(byte[] key) {
    int prefix = head.length - 1;
    return key.length > prefix
        && key[prefix] == RANGES
        && Arrays.equals(key, 0, prefix, head, 0, prefix);
  }

  /** What follows the section: a row's clustering key, or a range's end. */
  byte[] positionOf(byte[] key) {
    return Arrays.copyOfRange(key, head.length, key.length);
  }

  /** The key of an element, and of any large cell's value. */
  static byte[] cell(byte[] rowKey, Cell cell) {
    byte[] path = cell.pathKey();
    byte[] key = Arrays.copyOf(rowKey, rowKey.length + Integer.BYTES + path.length);
    BigEndian.putInt(key, rowKey.length, cell.column());
    System.arraycopy(path, 0, key, rowKey.length + Integer.BYTES, path.length);
    return key;
  }

  /** The bound before a column's elements. */
  static byte[] column(byte[] rowKey, int columnId) {
    byte[] key = Arrays.copyOf(rowKey, rowKey.length + Integer.BYTES);
    BigEndian.putInt(key, rowKey.length, columnId);
    return key;
  }

  static boolean isElementOf(byte[] rowKey, byte[] key) {
    return key.length > rowKey.length
        && Arrays.equals(key, 0, rowKey.length, rowKey, 0, rowKey.length);
  }

  static boolean isBefore(byte[] key, byte[] bound) {
    return Arrays.compareUnsigned(key, bound) < 0;
  }

  /** The least key above this one. */
  static byte[] successor(byte[] key) {
    return Arrays.copyOf(key, key.length + 1);
  }

  private byte[] in(byte section, byte[] position) {
    byte[] key = Arrays.copyOf(head, head.length + position.length);
    key[head.length - 1] = section;
    System.arraycopy(position, 0, key, head.length, position.length);
    return key;
  }
}
