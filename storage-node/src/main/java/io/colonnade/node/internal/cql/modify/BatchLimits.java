package io.colonnade.node.internal.cql.modify;

import static io.colonnade.protocol.error.CqlException.invalid;

import io.colonnade.node.internal.cql.statement.Reply;
import io.colonnade.node.internal.data.Cell;
import io.colonnade.node.internal.data.Mutation;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.Row;
import java.util.List;

/**
 * Cassandra's default limits on a batch that spans partitions. They hold here too, so that a batch
 * which works in development is not refused in production.
 */
final class BatchLimits {
  private static final int WARN_BYTES = 5 << 10;
  private static final int MAX_BYTES = 50 << 10;
  private static final int WARN_UNLOGGED_PARTITIONS = 10;

  // What Cassandra counts for each part, besides keys and values.
  private static final int DELETION_BYTES = 12;
  private static final int ROW_BYTES = 20;
  private static final int CELL_BYTES = 20;

  private BatchLimits() {}

  static void check(List<Mutation> mutations, boolean logged, Reply reply) {
    if (mutations.size() < 2) {
      return;
    }
    // The tables of one keyspace share their partitions.
    long partitions =
        mutations.stream()
            .map(m -> List.of(m.table().keyspace(), m.update().key()))
            .distinct()
            .count();
    if (partitions < 2) {
      return;
    }
    long bytes = mutations.stream().mapToLong(mutation -> size(mutation.update())).sum();
    String subject = "The batch writes " + bytes + " bytes to " + partitions + " partitions";
    if (bytes > MAX_BYTES) {
      throw invalid(subject + "; the limit is " + MAX_BYTES + " unless it keeps to one partition");
    }
    if (bytes > WARN_BYTES) {
      reply.warn(subject + ". Above " + MAX_BYTES + " it would be refused");
    }
    if (!logged && partitions > WARN_UNLOGGED_PARTITIONS) {
      reply.warn(
          "An unlogged batch over "
              + partitions
              + " partitions is neither atomic nor faster than separate writes");
    }
  }

  private static long size(Partition update) {
    long bytes = DELETION_BYTES * (1L + update.ranges().size());
    if (!update.staticRow().isEmpty()) {
      bytes += size(update.staticRow());
    }
    return bytes + update.rows().stream().mapToLong(BatchLimits::size).sum();
  }

  private static long size(Row row) {
    long bytes = (long) ROW_BYTES + row.clustering().key().length;
    for (Cell cell : row.cells()) {
      bytes += CELL_BYTES + cell.path().length + cell.length();
    }
    return bytes;
  }
}
