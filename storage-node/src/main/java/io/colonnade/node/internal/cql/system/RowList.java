package io.colonnade.node.internal.cql.system;

import static java.util.Objects.requireNonNull;

import io.colonnade.node.internal.cql.value.Values;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.types.NativeType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the rows of one system table, cell by cell. A cell that is not set is null. */
public final class RowList {
  private final Table table;
  private final @Nullable List<byte[]> partitionKeys;
  private final List<byte[] @Nullable []> rows = new ArrayList<>();

  RowList(Table table, @Nullable List<byte[]> partitionKeys) {
    this.table = table;
    this.partitionKeys = partitionKeys;
  }

  /** The partitions that the query names, or null if it reads all. Other rows do no harm. */
  @Nullable List<byte[]> partitionKeys() {
    return partitionKeys;
  }

  /** Whether the query could return rows of the partition with this text key. */
  boolean wants(String key) {
    byte[] bytes = Values.ofText(key);
    return partitionKeys == null
        || partitionKeys.stream().anyMatch(other -> Arrays.equals(other, bytes));
  }

  /** Starts a row with the values of its primary key, in order. */
  public RowList add(Object... primaryKey) {
    rows.add(new byte[table.columns().size()][]);
    for (int i = 0; i < primaryKey.length; i++) {
      set(table.columns().get(i).name(), primaryKey[i]);
    }
    return this;
  }

  /** Sets a cell of the row that was started last. */
  public RowList set(String name, @Nullable Object value) {
    Column column = requireNonNull(table.column(name), name);
    rows.get(rows.size() - 1)[table.columns().indexOf(column)] = Cells.of(column.type(), value);
    return this;
  }

  /** Like {@link #set}, with a boolean or a number given as text. */
  RowList parse(String name, String text) {
    return switch ((NativeType) requireNonNull(table.column(name), name).type()) {
      case BOOLEAN -> set(name, Boolean.valueOf(text));
      case INT -> set(name, Integer.valueOf(text));
      case DOUBLE -> set(name, Double.valueOf(text));
      default -> set(name, text);
    };
  }

  List<byte[] @Nullable []> rows() {
    return rows;
  }
}
