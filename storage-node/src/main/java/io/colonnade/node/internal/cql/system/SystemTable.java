package io.colonnade.node.internal.cql.system;

import io.colonnade.node.internal.cql.statement.Execution;
import io.colonnade.node.internal.cql.statement.VirtualTable;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.node.internal.schema.ColumnDefinition;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.node.internal.schema.TableOptions;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.TypeNames;
import io.colonnade.protocol.types.UserType;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A table whose rows are made up when it is read. */
public record SystemTable(Table table, Source source) implements VirtualTable {

  /** Adds the table's rows, and then calls {@code done} on the client's loop. */
  @FunctionalInterface
  public interface Source {
    void fill(Execution execution, RowList rows, Runnable done);
  }

  /** Starts a definition. Columns are written as in CQL: a name, a space and a type. */
  public static Builder define(String keyspace, String name, String comment) {
    return new Builder(
        Table.builder(keyspace, name)
            .options(TableOptions.DEFAULTS.with(TableOptions.of("comment", comment))));
  }

  @Override
  public void rows(
      Execution execution,
      @Nullable List<byte[]> partitionKeys,
      Callback<List<byte[] @Nullable []>> callback) {
    RowList rows = new RowList(table, partitionKeys);
    source.fill(execution, rows, () -> callback.onSuccess(rows.rows()));
  }

  public static final class Builder {
    private final Table.Builder table;

    private Builder(Table.Builder table) {
      this.table = table;
    }

    /** The partition key column, and then the clustering columns. */
    public Builder key(String partitionKey, String... clustering) {
      return add(Column.Kind.PARTITION_KEY, partitionKey).add(Column.Kind.CLUSTERING, clustering);
    }

    public Builder columns(String... columns) {
      return add(Column.Kind.REGULAR, columns);
    }

    private Builder add(Column.Kind kind, String... columns) {
      for (String column : columns) {
        int space = column.indexOf(' ');
        CqlType type = TypeNames.parse(column.substring(space + 1), Builder::noUserType);
        table.add(new ColumnDefinition(column.substring(0, space), type, kind));
      }
      return this;
    }

    private static UserType noUserType(String name) {
      throw new IllegalArgumentException("A system table cannot have a column of type " + name);
    }

    SystemTable alwaysEmpty() {
      return rows(rows -> {});
    }

    SystemTable rows(Consumer<RowList> fill) {
      return rowsLater(
          (execution, rows, done) -> {
            fill.accept(rows);
            done.run();
          });
    }

    public SystemTable rowsLater(Source source) {
      return new SystemTable(table.build(), source);
    }
  }
}
