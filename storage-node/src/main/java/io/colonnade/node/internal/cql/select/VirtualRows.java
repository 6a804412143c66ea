package io.colonnade.node.internal.cql.select;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.colonnade.node.internal.cql.statement.Access;
import io.colonnade.node.internal.cql.statement.Execution;
import io.colonnade.node.internal.cql.statement.VirtualTable;
import io.colonnade.node.internal.cql.term.Elements;
import io.colonnade.node.internal.data.Clustering;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.PartitionBuilder;
import io.colonnade.node.internal.data.PartitionKey;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.data.ReadResult;
import io.colonnade.node.internal.data.Row;
import io.colonnade.node.internal.data.RowBuilder;
import io.colonnade.node.internal.data.Slice;
import io.colonnade.node.internal.data.Stamp;
import io.colonnade.node.internal.data.TokenRange;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.node.internal.schema.Schema;
import io.colonnade.node.internal.schema.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lays a virtual table's rows out as stored ones are, so that one SELECT serves both. */
record VirtualRows(VirtualTable source) implements RowSource {
  private static final Stamp ALWAYS = Stamp.write(0, 0, 0);

  @Override
  public Table table() {
    return source.table();
  }

  @Override
  public boolean isCurrent(Schema schema) {
    return true;
  }

  @Override
  public void authorize(Access access) {
    source.authorize(access);
  }

  @Override
  public void read(Execution execution, ReadCommand command, Callback<ReadResult> callback) {
    List<byte[]> keys = command.scope() instanceof PartitionKey key ? List.of(key.bytes()) : null;
    source.rows(execution, keys, execution.then(rows -> callback.onSuccess(answer(command, rows))));
  }

  /** Gives all that is left, whatever the limit: the rows are in memory already. */
  private ReadResult answer(ReadCommand command, List<byte[] @Nullable []> rows) {
    Map<PartitionKey, PartitionBuilder> builders = new TreeMap<>();
    for (byte[] @Nullable [] row : rows) {
      PartitionKey key = PartitionKey.of(values(row, 0, table().partitionKey()));
      boolean inScope =
          command.scope() instanceof TokenRange range
              ? range.contains(key.token())
              : key.equals(command.scope());
      if (inScope && !command.skips(key)) {
        add(row, builders.computeIfAbsent(key, PartitionBuilder::new));
      }
    }
    List<Partition> partitions = new ArrayList<>();
    for (PartitionBuilder builder : builders.values()) {
      Partition partition = builder.build();
      List<Slice> slices = command.slicesIn(partition.key());
      List<Row> wanted =
          partition.rows().stream()
              .filter(row -> slices.stream().anyMatch(s -> s.contains(row.clustering().key())))
              .toList();
      if (!wanted.isEmpty()) {
        partitions.add(partition.withRows(command.reversed() ? Lists.reverse(wanted) : wanted));
      }
    }
    return new ReadResult(partitions, true);
  }

  private void add(byte[] @Nullable [] values, PartitionBuilder partition) {
    Table table = table();
    byte[][] clustering = values(values, table.partitionKey().size(), table.clustering());
    RowBuilder row = partition.row(Clustering.of(table, clustering)).marker(ALWAYS);
    for (int i = 0; i < values.length; i++) {
      Column column = table.columns().get(i);
      byte[] value = values[i];
      if (value == null || column.isPrimaryKey()) {
        continue;
      }
      RowBuilder holder = column.isStatic() ? partition.staticRow() : row;
      if (column.isMultiCell()) {
        Elements.split(
            column.type(),
            value,
            size -> IntStream.range(0, size).mapToObj(n -> Elements.listPath(0, n)).toList(),
            (path, part) -> holder.putElement(column, path, part, ALWAYS));
      } else {
        holder.put(column, value, ALWAYS);
      }
    }
  }

  private static byte[][] values(byte[] @Nullable [] row, int from, List<Column> key) {
    byte[][] values = new byte[key.size()][];
    Arrays.setAll(values, i -> requireNonNull(row[from + i]));
    return values;
  }
}
