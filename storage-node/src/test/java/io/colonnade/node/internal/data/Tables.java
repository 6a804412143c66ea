package io.colonnade.node.internal.data;

import static io.colonnade.protocol.types.NativeType.BLOB;
import static io.colonnade.protocol.types.NativeType.INT;

import io.colonnade.node.internal.schema.Column.Kind;
import io.colonnade.node.internal.schema.ColumnDefinition;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.types.MapType;
import io.colonnade.protocol.types.NativeType;
import java.nio.ByteBuffer;
import java.util.List;

/** Tables of each shape that the layout treats differently. */
public enum Tables {
  PLAIN(List.of(key(), regular("a"), regular("b"))),
  WITH_MAP(List.of(key(), regular("a"), map("m", Kind.REGULAR), regular("z"))),
  CLUSTERED(List.of(key(), clustering("c", false), regular("a"), regular("b"))),
  EVERYTHING(
      List.of(
          key(),
          clustering("c", false),
          clustering("d", true),
          new ColumnDefinition("t", BLOB, Kind.STATIC),
          map("sm", Kind.STATIC),
          regular("a"),
          map("m", Kind.REGULAR),
          map("n", Kind.REGULAR))),
  COUNTERS(
      List.of(
          key(),
          clustering("c", false),
          new ColumnDefinition("n", NativeType.COUNTER, Kind.REGULAR),
          new ColumnDefinition("total", NativeType.COUNTER, Kind.STATIC)));

  /** Those that take any update. */
  public static final List<Tables> ORDINARY = List.of(PLAIN, WITH_MAP, CLUSTERED, EVERYTHING);

  @SuppressWarnings("ImmutableEnumChecker") // Made by List.of.
  private final List<ColumnDefinition> columns;

  Tables(List<ColumnDefinition> columns) {
    this.columns = columns;
  }

  public List<ColumnDefinition> columns() {
    return columns;
  }

  /** The table, outside any schema. */
  public Table table() {
    Table.Builder builder = Table.builder("ks", "t").storageId(7);
    columns.forEach(builder::add);
    return builder.build();
  }

  public static byte[] bytes(int value) {
    return ByteBuffer.allocate(4).putInt(value).array();
  }

  public static int number(byte[] value) {
    return ByteBuffer.wrap(value).getInt();
  }

  public static PartitionKey key(int value) {
    return PartitionKey.of(bytes(value));
  }

  private static ColumnDefinition key() {
    return new ColumnDefinition("k", INT, Kind.PARTITION_KEY);
  }

  private static ColumnDefinition clustering(String name, boolean descending) {
    return new ColumnDefinition(name, INT, Kind.CLUSTERING, descending);
  }

  private static ColumnDefinition regular(String name) {
    return new ColumnDefinition(name, BLOB, Kind.REGULAR);
  }

  private static ColumnDefinition map(String name, Kind kind) {
    return new ColumnDefinition(name, new MapType(INT, BLOB, false), kind);
  }
}
