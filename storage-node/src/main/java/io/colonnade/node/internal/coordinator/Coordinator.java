package io.colonnade.node.internal.coordinator;

import io.colonnade.node.internal.data.Mutation;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.data.ReadResult;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.error.WriteType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The replicated store as one event loop sees it, for use on that loop alone. No method throws:
 * every outcome goes to the callback, <em>possibly before the method returns</em>. A consistency
 * level that does not suit the operation is refused as invalid.
 */
public interface Coordinator {
  /**
   * Applies mutations, at most one for each partition.
   *
   * @param type {@code SIMPLE}, {@code UNLOGGED_BATCH}, or {@code BATCH} for a logged batch, of
   *     which in the end all or nothing is applied
   */
  void write(
      List<Mutation> mutations, WriteType type, Consistency level, Callback<Nothing> callback);

  /** Reads a partition or a token range. At a serial level, one partition is read linearizably. */
  void read(Table table, ReadCommand command, Consistency level, Callback<ReadResult> callback);

  /**
   * Reads one partition and changes it, as one linearizable step.
   *
   * @param level how many replicas must have applied the change before success is reported
   */
  void compareAndSet(
      Table table,
      ReadCommand command,
      Decision decision,
      Consistency serialLevel,
      Consistency level,
      Callback<Outcome> callback);

  /**
   * Changes counters exactly, in order, and atomically within each partition. Each live cell holds
   * the eight bytes to add. Deletions delete. All timestamps are replaced.
   */
  void count(List<Mutation> changes, Consistency level, Callback<Nothing> callback);

  /** The body of a conditional write. It may run many times, on any thread, so it must be pure. */
  @FunctionalInterface
  interface Decision {
    /**
     * Returns the update, or null if the condition fails. It may throw a {@code CqlException}.
     *
     * @param current the live data that the command reads, which may be empty
     * @param timestamp for the update to use, and one less for deletions that must spare it
     */
    @Nullable Partition decide(Partition current, long timestamp);
  }

  /** Whether a conditional write was applied, and the live data on which that was decided. */
  record Outcome(boolean applied, Partition current) {}
}
