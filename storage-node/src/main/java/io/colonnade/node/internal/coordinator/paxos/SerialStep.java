package io.colonnade.node.internal.coordinator.paxos;

import io.colonnade.node.internal.coordinator.read.RowCollector;
import io.colonnade.node.internal.data.Findings;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.PartitionKey;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.data.ReadResult;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.WriteType;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * One linearizable step on a partition: a read, and perhaps an update that depends on it.
 *
 * @param decision turns the live data and a timestamp into the update, if any; null for a read
 *     alone
 * @param level how many replicas must have applied the update
 * @param type what errors call the write
 */
public record SerialStep(
    Table table,
    ReadCommand command,
    @Nullable BiFunction<Partition, Long, @Nullable Partition> decision,
    Consistency serialLevel,
    Consistency level,
    WriteType type) {
  /**
   * What the step makes of the data.
   *
   * @param current the live data in the findings
   * @param update null to change nothing
   * @param error what the decision threw, or null
   */
  public record Verdict(
      Findings findings,
      Partition current,
      long timestamp,
      @Nullable Partition update,
      @Nullable CqlException error) {}

  PartitionKey key() {
    return (PartitionKey) command.scope();
  }

  /** Whether one round can serve both: they read the same, and succeed or fail alike. */
  boolean canShareRoundWith(SerialStep other) {
    return (decision == null) == (other.decision == null)
        && serialLevel == other.serialLevel
        && level == other.level
        && type == other.type
        && command.at(0).equals(other.command.at(0));
  }

  /**
   * Decides on the data, or returns null if more rows are needed. The update's timestamp is above
   * all that was read and above the last update's, so it wins whatever the clocks say.
   */
  @Nullable Verdict judge(Findings findings, long lastTimestamp, long nowMicros) {
    Partition nothing = Partition.empty(key());
    if (decision == null) {
      return new Verdict(findings, nothing, lastTimestamp, null, null);
    }
    RowCollector rows = new RowCollector(command);
    if (rows.add(findings) != null && rows.room() > 0) {
      return null;
    }
    ReadResult live = rows.result(true);
    Partition current = live.partitions().isEmpty() ? nothing : live.partitions().get(0);
    Partition stored = findings.partitions().isEmpty() ? nothing : findings.partitions().get(0);
    long newest = Math.max(lastTimestamp, stored.maxTimestamp());
    long timestamp = Math.max(nowMicros, newest == Long.MAX_VALUE ? newest : newest + 1);
    try {
      return new Verdict(findings, current, timestamp, decision.apply(current, timestamp), null);
    } catch (CqlException e) {
      return new Verdict(findings, current, timestamp, null, e);
    }
  }
}
