package io.colonnade.node.internal.schema;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.NativeType;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An immutable table definition. Every look-up is a field, array or hash read. */
public final class Table {
  /** The order of {@code SELECT *}: keys, then static and regular columns by name. */
  private static final Comparator<Column> SELECT_ORDER =
      Comparator.comparing(Column::kind)
          .thenComparingInt(Column::position)
          .thenComparing(Table::sortKey, Arrays::compareUnsigned);

  private final String keyspace;
  private final String name;
  private final UUID id;
  private final long storageId;
  private final long definitionEpoch;
  private final long epoch;
  private final boolean counter;
  private final TableOptions options;
  private final int defaultTtlSeconds;
  private final ImmutableList<Column> columns;
  private final ImmutableList<Column> partitionKey;
  private final ImmutableList<Column> clustering;
  private final ImmutableList<Column> staticColumns;
  private final ImmutableList<Column> regularColumns;
  private final ImmutableMap<String, Column> byName;
  private final @Nullable Column[] byId;
  private final ImmutableSortedMap<String, DroppedColumn> dropped;

  private Table(Builder builder) {
    keyspace = builder.keyspace;
    name = builder.name;
    id = builder.id;
    storageId = builder.storageId;
    definitionEpoch = builder.definitionEpoch;
    epoch = builder.epoch;
    counter = builder.counter;
    options = builder.options;
    defaultTtlSeconds = options.defaultTtlSeconds();
    columns = ImmutableList.sortedCopyOf(SELECT_ORDER, builder.columns.values());
    partitionKey = ofKind(Column.Kind.PARTITION_KEY);
    clustering = ofKind(Column.Kind.CLUSTERING);
    staticColumns = ofKind(Column.Kind.STATIC);
    regularColumns = ofKind(Column.Kind.REGULAR);
    byName = Maps.uniqueIndex(columns, Column::name);
    byId = new Column[builder.nextColumnId];
    for (Column column : columns) {
      byId[column.id()] = column;
    }
    dropped = ImmutableSortedMap.copyOf(builder.dropped);
  }

  /** Cassandra compares the first byte of a name as signed, and the rest as unsigned. */
  private static byte[] sortKey(Column column) {
    byte[] name = column.name().getBytes(UTF_8);
    name[0] ^= Byte.MIN_VALUE;
    return name;
  }

  private ImmutableList<Column> ofKind(Column.Kind kind) {
    return columns.stream().filter(column -> column.kind() == kind).collect(toImmutableList());
  }

  /** Starts a table that belongs to no schema yet, and is not checked: a system table, say. */
  public static Builder builder(String keyspace, String name) {
    return new Builder(keyspace, name);
  }

  public String keyspace() {
    return keyspace;
  }

  public String name() {
    return name;
  }

  /** The id that clients see. Stored data is named by {@link #storageId()}. */
  public UUID id() {
    return id;
  }

  /**
   * Names the table's data in storage and between nodes: the epoch at which it was created or last
   * truncated. It is never reused, so data under an id that the schema has left behind is garbage.
   */
  public long storageId() {
    return storageId;
  }

  /** The epoch of the last change or fence. Replicas refuse requests that were begun before it. */
  public long epoch() {
    return epoch;
  }

  /** Like {@link #epoch()}, without fences: statements planned since then are still right. */
  public long definitionEpoch() {
    return definitionEpoch;
  }

  public boolean isCounter() {
    return counter;
  }

  public TableOptions options() {
    return options;
  }

  /** The time to live of writes that name none; 0 means for ever. */
  public int defaultTtlSeconds() {
    return defaultTtlSeconds;
  }

  /** All columns, in the order of {@code SELECT *}. */
  public List<Column> columns() {
    return columns;
  }

  public List<Column> partitionKey() {
    return partitionKey;
  }

  public List<Column> clustering() {
    return clustering;
  }

  public List<Column> staticColumns() {
    return staticColumns;
  }

  public List<Column> regularColumns() {
    return regularColumns;
  }

  public @Nullable Column column(String columnName) {
    return byName.get(columnName);
  }

  /** The column with this id, or null if it has been dropped or is not known here yet. */
  public @Nullable Column columnById(int columnId) {
    return columnId < byId.length ? byId[columnId] : null;
  }

  /** One more than the highest id that a column of this table has ever had. */
  public int columnIdLimit() {
    return byId.length;
  }

  public SortedMap<String, DroppedColumn> droppedColumns() {
    return dropped;
  }

  Builder toBuilder() {
    Builder builder = new Builder(keyspace, name).id(id).storageId(storageId).options(options);
    builder.definitionEpoch = definitionEpoch;
    builder.epoch = epoch;
    builder.counter = counter;
    builder.nextColumnId = byId.length;
    builder.columns.putAll(byName);
    builder.dropped.putAll(dropped);
    return builder;
  }

  void writeTo(BinaryWriter out) {
    out.writeString(name).writeUuid(id);
    out.writeVarLong(storageId).writeVarLong(definitionEpoch).writeVarLong(epoch);
    out.writeBoolean(counter).writeVarInt(byId.length);
    options.writeTo(out);
    out.writeList(columns, Table::writeColumn).writeList(dropped.values(), DroppedColumn::writeTo);
  }

  private static void writeColumn(Column column, BinaryWriter out) {
    out.writeVarInt(column.id()).writeVarInt(column.position() + 1);
    new ColumnDefinition(column.name(), column.type(), column.kind(), column.descending())
        .writeTo(out);
  }

  /** Reads a table of {@code keyspace}, whose user types are already known. */
  static Table readFrom(BinaryReader in, Keyspace keyspace) {
    Builder builder = new Builder(keyspace.name(), in.readString()).id(in.readUuid());
    builder.storageId = in.readVarLong();
    builder.definitionEpoch = in.readVarLong();
    builder.epoch = in.readVarLong();
    builder.counter = in.readBoolean();
    builder.nextColumnId = in.readVarInt();
    builder.options = TableOptions.readFrom(in);
    in.readList(item -> readColumn(item, keyspace)).forEach(builder::put);
    in.readList(DroppedColumn::readFrom).forEach(builder::drop);
    return builder.build();
  }

  private static Column readColumn(BinaryReader in, Keyspace keyspace) {
    int id = in.readVarInt();
    int position = in.readVarInt() - 1;
    ColumnDefinition column = ColumnDefinition.readFrom(in);
    CqlType type = keyspace.resolve(column.type());
    return new Column(id, column.name(), type, column.kind(), position, column.descending());
  }

  @Override
  public String toString() {
    return keyspace + "." + name;
  }

  /** Collects columns, and numbers them in the order that they are added. */
  public static final class Builder {
    private final String keyspace;
    private final String name;
    private final Map<String, Column> columns = new LinkedHashMap<>();
    private final Map<String, DroppedColumn> dropped = new LinkedHashMap<>();
    private UUID id;
    private long storageId;
    private long definitionEpoch;
    private long epoch;
    private boolean counter;
    private int nextColumnId;
    private TableOptions options = TableOptions.NONE;

    private Builder(String keyspace, String name) {
      this.keyspace = keyspace;
      this.name = name;
      this.id = UUID.nameUUIDFromBytes((keyspace + name).getBytes(UTF_8));
    }

    public Builder partitionKey(String column, CqlType type) {
      return add(new ColumnDefinition(column, type, Column.Kind.PARTITION_KEY));
    }

    public Builder clustering(String column, CqlType type) {
      return add(new ColumnDefinition(column, type, Column.Kind.CLUSTERING));
    }

    public Builder column(String column, CqlType type) {
      return add(new ColumnDefinition(column, type, Column.Kind.REGULAR));
    }

    public Builder add(ColumnDefinition column) {
      Column.Kind kind = column.kind();
      boolean key = kind == Column.Kind.PARTITION_KEY || kind == Column.Kind.CLUSTERING;
      int position =
          key ? (int) columns.values().stream().filter(c -> c.kind() == kind).count() : -1;
      counter |= column.type() == NativeType.COUNTER;
      return put(
          new Column(
              nextColumnId++, column.name(), column.type(), kind, position, column.descending()));
    }

    public Builder options(TableOptions newOptions) {
      options = newOptions;
      return this;
    }

    public Builder storageId(long newStorageId) {
      storageId = newStorageId;
      return this;
    }

    Builder id(UUID newId) {
      id = newId;
      return this;
    }

    Builder changedAt(long newEpoch) {
      definitionEpoch = newEpoch;
      return fencedAt(newEpoch);
    }

    Builder fencedAt(long newEpoch) {
      epoch = newEpoch;
      return this;
    }

    boolean has(String column) {
      return columns.containsKey(column);
    }

    Builder put(Column column) {
      columns.put(column.name(), column);
      return this;
    }

    Builder remove(Column column) {
      columns.remove(column.name());
      return this;
    }

    Builder drop(DroppedColumn column) {
      dropped.put(column.name(), column);
      return this;
    }

    public Table build() {
      return new Table(this);
    }
  }
}
