package io.colonnade.node.internal.cql.system;

import io.colonnade.protocol.message.ColumnSpec;
import io.colonnade.protocol.message.Columns;
import io.colonnade.protocol.message.Rows;
import io.colonnade.protocol.message.RowsBuilder;
import io.colonnade.protocol.types.CqlType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The shape of a result that is not read from a table, such as that of {@code DESCRIBE}. */
public record Listing(String keyspace, String table, Columns columns) {
  /** A shape with no columns yet. Clients are told that its rows come from this table. */
  public static Listing of(String keyspace, String table) {
    return new Listing(keyspace, table, Columns.NONE);
  }

  /** This shape with one more column. */
  public Listing with(String name, CqlType type) {
    List<ColumnSpec> specs = new ArrayList<>(columns.specs());
    specs.add(new ColumnSpec(keyspace, table, name, type));
    return new Listing(keyspace, table, new Columns(specs));
  }

  /** One page of rows, each a plain Java value or null for every column. */
  public Rows rows(List<? extends List<?>> rows, byte @Nullable [] pagingState) {
    RowsBuilder page = new RowsBuilder(columns);
    for (List<?> row : rows) {
      for (int i = 0; i < columns.size(); i++) {
        page.add(Cells.of(columns.specs().get(i).type(), row.get(i)));
      }
    }
    return page.build(pagingState);
  }
}
