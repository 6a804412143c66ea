package io.colonnade.node.internal.schema;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.node.internal.env.FormatException;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.types.CqlType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one {@code ALTER TABLE} does to its table. */
public sealed interface Alteration {
  /** Makes the change in {@code builder}, which starts as a copy of {@code table}. */
  void applyTo(Table.Builder builder, Table table, Keyspace keyspace);

  /** Writes the tag that {@link #readFrom} knows this kind by, then the fields. */
  void writeTo(BinaryWriter out);

  static Alteration readFrom(BinaryReader in) {
    int tag = in.readByte();
    return switch (tag) {
      case AddColumns.TAG ->
          new AddColumns(in.readList(ColumnDefinition::readFrom), in.readBoolean());
      case DropColumns.TAG ->
          new DropColumns(in.readList(BinaryReader::readString), in.readBoolean(), in.readLong());
      case RenameColumns.TAG -> new RenameColumns(Binary.readStrings(in), in.readBoolean());
      case SetOptions.TAG -> new SetOptions(TableOptions.readFrom(in));
      default -> throw new FormatException("Unknown kind of table alteration: " + tag);
    };
  }

  /** The column of this name, or null if it is missing and that is allowed. */
  private static @Nullable Column existing(Table table, String name, boolean mayBeMissing) {
    Column column = table.column(name);
    if (column == null && !mayBeMissing) {
      throw CqlException.invalid("Table " + table + " has no column " + name);
    }
    return column;
  }

  /** Adds static or regular columns. */
  record AddColumns(List<ColumnDefinition> columns, boolean ifNotExists) implements Alteration {
    private static final int TAG = 0;

    @Override
    public void applyTo(Table.Builder builder, Table table, Keyspace keyspace) {
      for (ColumnDefinition column : columns) {
        ColumnDefinition resolved =
            new ColumnDefinition(column.name(), keyspace.resolve(column.type()), column.kind());
        if (!builder.has(column.name())) {
          TableRules.checkAdded(table, resolved);
          builder.add(resolved);
        } else if (!ifNotExists) {
          throw CqlException.invalid(
              "A column named " + column.name() + " already exists in " + table);
        }
      }
    }

    @Override
    public void writeTo(BinaryWriter out) {
      out.writeByte(TAG).writeList(columns, ColumnDefinition::writeTo).writeBoolean(ifNotExists);
    }
  }

  /** Drops static or regular columns, with all their cells. */
  record DropColumns(List<String> names, boolean ifExists, long timestampMicros)
      implements Alteration {
    private static final int TAG = 1;

    @Override
    public void applyTo(Table.Builder builder, Table table, Keyspace keyspace) {
      for (String name : names) {
        Column column = existing(table, name, ifExists);
        if (column != null) {
          TableRules.checkDropped(table, column);
          CqlType type = Types.withTuplesForUserTypes(column.type());
          ColumnDefinition definition = new ColumnDefinition(name, type, column.kind());
          builder.remove(column).drop(new DroppedColumn(definition, timestampMicros));
        }
      }
    }

    @Override
    public void writeTo(BinaryWriter out) {
      out.writeByte(TAG).writeList(names, Binary::writeString);
      out.writeBoolean(ifExists).writeLong(timestampMicros);
    }
  }

  /** Renames primary key columns; {@code names} maps old to new. */
  record RenameColumns(Map<String, String> names, boolean ifExists) implements Alteration {
    private static final int TAG = 2;

    @Override
    public void applyTo(Table.Builder builder, Table table, Keyspace keyspace) {
      names.forEach((from, to) -> rename(builder, table, from, to));
    }

    private void rename(Table.Builder builder, Table table, String from, String to) {
      Column column = existing(table, from, ifExists);
      if (column == null) {
        return;
      }
      if (!column.isPrimaryKey()) {
        throw CqlException.invalid(
            "Cannot rename " + table + "." + from + ": only primary key columns can be renamed");
      }
      if (table.column(to) != null || builder.has(to)) {
        throw CqlException.invalid(
            "Cannot rename " + table + "." + from + ": a column named " + to + " already exists");
      }
      builder.remove(column).put(column.withName(to));
    }

    @Override
    public void writeTo(BinaryWriter out) {
      Binary.writeStrings(names, out.writeByte(TAG));
      out.writeBoolean(ifExists);
    }
  }

  /** Replaces the options that it names, and keeps the rest. */
  record SetOptions(TableOptions options) implements Alteration {
    private static final int TAG = 3;

    @Override
    public void applyTo(Table.Builder builder, Table table, Keyspace keyspace) {
      TableRules.checkOptions(table, options);
      builder.options(table.options().with(options));
    }

    @Override
    public void writeTo(BinaryWriter out) {
      options.writeTo(out.writeByte(TAG));
    }
  }
}
