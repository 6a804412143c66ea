package io.colonnade.node.internal.replica.layout;

import io.colonnade.node.internal.data.Cell;
import io.colonnade.node.internal.data.Clustering;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.RangeTombstone;
import io.colonnade.node.internal.data.Row;
import io.colonnade.node.internal.data.RowCodec;
import io.colonnade.node.internal.data.Stamp;
import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.node.internal.storage.Space;
import io.colonnade.node.internal.storage.StorageException;
import io.colonnade.node.internal.storage.StoreReader;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stored values of rows, elements and range tombstones. */
public final class Entries {
  /** The first byte of an element's entry, which no row or head begins with. */
  private static final byte ELEMENT = (byte) 0x80;

  private Entries() {}

  /**
   * One entry of {@link Space#DATA} as an update, which any replica can merge by itself. Its large
   * values are loaded from {@code store}, which must be the snapshot that the entry came from.
   */
  public static Partition toUpdate(Table table, StoreReader store, byte[] key, byte[] value) {
    return decode(table, store, key, value);
  }

  /** Like {@link #toUpdate}, but large values stay stubs: it is for looking at, not for merging. */
  public static Partition inspect(Table table, byte[] key, byte[] value) {
    return decode(table, null, key, value);
  }

  private static Partition decode(
      Table table, @Nullable StoreReader store, byte[] key, byte[] value) {
    Keys keys = Keys.of(key);
    if (keys.sectionOf(key) == Keys.RANGES) {
      List<RangeTombstone> range = List.of(decodeRange(keys, key, value));
      return new Partition(keys.partition(), Stamp.NONE, Row.EMPTY, range, List.of());
    }
    boolean inHead = keys.sectionOf(key) == Keys.HEAD;
    byte[] rowKey = rowKeyOf(key, value);
    Stamp deletion = Stamp.NONE;
    Row row;
    if (isElement(value)) {
      Clustering clustering = Clustering.ofKey(keys.positionOf(rowKey));
      row = new Row(clustering, Stamp.NONE, Stamp.NONE, List.of(decodeElement(key, value)));
    } else if (inHead) {
      Head head = Head.decode(value);
      deletion = head.deletion();
      row = head.row();
    } else {
      row = decodeRow(keys, key, value);
    }
    if (store != null) {
      row = row.rewrite(cell -> load(store, rowKey, cell));
    }
    boolean isStatic = inHead && Shape.isClustered(table);
    List<Row> rows = isStatic || (inHead && row.isEmpty()) ? List.of() : List.of(row);
    return new Partition(keys.partition(), deletion, isStatic ? row : Row.EMPTY, List.of(), rows);
  }

  /** The cell with its value, if it is a stub. */
  static Cell load(StoreReader store, byte[] rowKey, Cell cell) {
    if (!cell.isStub()) {
      return cell;
    }
    byte[] value = store.get(Space.LARGE, Keys.cell(rowKey, cell));
    if (value == null || value.length != cell.length()) {
      throw new StorageException(
          StorageException.Kind.CORRUPT, "Stored data is damaged: a large value is missing.", null);
    }
    return cell.loaded(value);
  }

  static BinaryWriter writerFor(Row row) {
    int size = 64;
    for (int i = 0; i < row.cells().size(); i++) {
      Cell cell = row.cells().get(i);
      size += 16 + (cell.isLarge() ? 0 : cell.length());
    }
    return new BinaryWriter(size);
  }

  static byte[] encodeRow(Row row) {
    BinaryWriter out = writerFor(row);
    RowCodec.write(row, RowCodec.Large.AS_STUBS, out);
    return out.toByteArray();
  }

  static Row decodeRow(Keys keys, byte[] rowKey, byte @Nullable [] value) {
    byte[] clustering = keys.positionOf(rowKey);
    return value == null
        ? Row.empty(Clustering.ofKey(clustering))
        : RowCodec.read(clustering, new BinaryReader(value));
  }

  /** Whether an entry outside the range tombstones is an element. */
  static boolean isElement(byte[] value) {
    return value[0] == ELEMENT;
  }

  static byte[] encodeElement(Cell element) {
    BinaryWriter out = new BinaryWriter().writeByte(ELEMENT).writeVarInt(element.pathKey().length);
    RowCodec.writeElement(element, out);
    return out.toByteArray();
  }

  static Cell decodeElement(byte[] key, byte[] value) {
    BinaryReader in = new BinaryReader(value, 1, value.length - 1);
    byte[] pathKey = Arrays.copyOfRange(key, key.length - in.readVarInt(), key.length);
    return RowCodec.readElement(pathKey, in);
  }

  /** The key of the row or head that an entry is, or is an element of. */
  static byte[] rowKeyOf(byte[] key, byte[] value) {
    if (!isElement(value)) {
      return key;
    }
    int pathLength = new BinaryReader(value, 1, value.length - 1).readVarInt();
    return Arrays.copyOf(key, key.length - pathLength - Integer.BYTES);
  }

  static byte[] encodeRange(RangeTombstone range) {
    BinaryWriter out = new BinaryWriter().writeBytes(range.start());
    range.deletion().writeTo(out);
    return out.toByteArray();
  }

  static RangeTombstone decodeRange(Keys keys, byte[] key, byte[] value) {
    BinaryReader in = new BinaryReader(value);
    return new RangeTombstone(in.readBytes(), keys.positionOf(key), Stamp.readFrom(in));
  }
}
