package io.colonnade.node.internal.cql.modify;

import io.colonnade.node.internal.cql.statement.Access;
import io.colonnade.node.internal.cql.statement.Plans;
import io.colonnade.node.internal.cql.term.Inputs;
import io.colonnade.node.internal.cql.where.Where;
import io.colonnade.node.internal.data.Clustering;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.PartitionBuilder;
import io.colonnade.node.internal.data.Row;
import io.colonnade.node.internal.data.RowBuilder;
import io.colonnade.node.internal.data.Slice;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.node.internal.schema.Permission;
import io.colonnade.node.internal.schema.Table;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One planned INSERT, UPDATE or DELETE, alone or in a batch.
 *
 * @param values turns the bound values into those that the terms read, which for JSON are more
 */
public record Modification(
    Table table,
    Reach reach,
    boolean marksRow,
    Where where,
    List<Operation> regular,
    List<Operation> statics,
    Conditions conditions,
    Attributes attributes,
    boolean readsFirst,
    UnaryOperator<byte[] @Nullable []> values) {

  /** What the statement changes in each partition that it names. */
  enum Reach {
    /** Static columns only. */
    STATICS,
    /** Columns of the rows named, and possibly static ones. */
    ROWS,
    DELETE_ROWS,
    DELETE_RANGES,
    DELETE_PARTITION
  }

  /**
   * Adds the statement's changes to one partition.
   *
   * @param current the partition's live data, as far as the statement reads first
   */
  void apply(PartitionBuilder target, Partition current, Inputs inputs, Writer writer) {
    writer.begin(attributes, inputs);
    switch (reach) {
      case DELETE_PARTITION -> target.delete(writer.wideDeletion());
      case DELETE_RANGES -> {
        for (Slice slice : where.slices(inputs)) {
          writer.spend(slice.start().length + slice.end().length);
          target.delete(slice, writer.wideDeletion());
        }
      }
      case STATICS -> change(target, null, current, inputs, writer);
      case ROWS, DELETE_ROWS -> {
        List<Clustering> rows = where.rows(inputs);
        for (int i = 0; i < rows.size(); i++) {
          writer.spend(rows.get(i).key().length);
          change(target, rows.get(i), current, inputs, writer);
          // As in Cassandra, static columns change once for each row, which shows in lists and
          // counters.
          if (!statics.isEmpty()) {
            change(target, null, current, inputs, writer);
          }
        }
      }
    }
  }

  /** A condition's result shows stored values, so it takes the right to read them. */
  void authorize(Access access) {
    access.require(Permission.MODIFY, Plans.resource(table));
    if (conditions.isPresent()) {
      access.require(Permission.SELECT, Plans.resource(table));
    }
  }

  /**
   * The rows that must be read for operations that read first. Static columns come with any read.
   */
  List<Slice> rowsToRead(Inputs inputs) {
    return regular.stream().anyMatch(Operation::readsFirst) ? where.slices(inputs) : List.of();
  }

  /** Throws if the bound values name no valid rows, whether or not the statement comes to apply. */
  void checkClustering(Inputs inputs) {
    if (where.namesRows()) {
      where.rows(inputs);
    } else {
      where.slices(inputs);
    }
  }

  Stream<Column> columnsToRead() {
    return Stream.concat(regular.stream(), statics.stream())
        .filter(Operation::readsFirst)
        .map(Operation::column);
  }

  /** Changes a row, or with none the static row. */
  private void change(
      PartitionBuilder target,
      @Nullable Clustering clustering,
      Partition current,
      Inputs inputs,
      Writer writer) {
    RowBuilder row = begin(target, clustering);
    if (reach == Reach.DELETE_ROWS) {
      row.delete(writer.deletion());
    } else if (marksRow && clustering != null) {
      writer.mark(row);
    }
    List<Operation> operations = clustering == null ? statics : regular;
    if (!readsFirst) {
      for (int i = 0; i < operations.size(); i++) {
        operations.get(i).action().apply(row, Row.EMPTY, inputs, writer);
      }
      return;
    }
    // Each operation sees what the earlier ones of its statement did, as in "l += [1], l -= [1]".
    Row seen = find(current, clustering);
    for (Operation operation : operations) {
      PartitionBuilder step = new PartitionBuilder(current.key());
      operation.action().apply(begin(step, clustering), seen, inputs, writer);
      Row change = find(step.build(), clustering);
      row.add(change);
      seen = seen.merge(change).live(writer.nowSeconds());
      writer.spend(seen.cells().size());
    }
  }

  private static RowBuilder begin(PartitionBuilder partition, @Nullable Clustering clustering) {
    return clustering == null ? partition.staticRow() : partition.row(clustering);
  }

  /** A row, or with no clustering the static row. One that is not there is empty. */
  static Row find(Partition partition, @Nullable Clustering clustering) {
    if (clustering == null) {
      return partition.staticRow();
    }
    Row row = partition.row(clustering);
    return row == null ? Row.empty(clustering) : row;
  }
}
