package io.colonnade.node.internal.coordinator;

import io.colonnade.node.internal.coordinator.Coordinator.Decision;
import io.colonnade.node.internal.data.Findings;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.PartitionKey;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.data.ReadResult;
import io.colonnade.node.internal.replica.layout.TableRead;
import io.colonnade.node.internal.replica.paxos.Proposal;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.WriteType;
import org.jspecify.annotations.Nullable;

/**
 * One linearizable step on a partition: a read, and perhaps an update that depends on it.
 *
 * @param decision null for a read alone
 * @param level how many replicas must have applied the update
 * @param type what errors call the write
 */
record SerialStep(
    Table table,
    ReadCommand command,
    @Nullable Decision decision,
    Consistency serialLevel,
    Consistency level,
    WriteType type) {
  /**
   * What the step makes of the data.
   *
   * @param current the live data in the findings
   * @param update null to change nothing
   */
  record Verdict(
      Findings findings, Partition current, long timestamp, @Nullable Partition update) {}

  PartitionKey key() {
    return (PartitionKey) command.scope();
  }

  /** Decides on the data that follows {@code last}. Returns null if more rows are needed. */
  @Nullable Verdict judge(Findings findings, Proposal last, long nowMicros) {
    Partition nothing = Partition.empty(key());
    if (decision == null) {
      return new Verdict(findings, nothing, 0, null);
    }
    RowCollector rows = new RowCollector(command);
    if (rows.add(findings) != null && rows.room() > 0) {
      return null;
    }
    ReadResult live = rows.result(true);
    Partition current = live.partitions().isEmpty() ? nothing : live.partitions().get(0);
    Partition stored = findings.partitions().isEmpty() ? nothing : findings.partitions().get(0);
    long timestamp = last.nextTimestamp(nowMicros, stored);
    return new Verdict(findings, current, timestamp, decision.decide(current, timestamp));
  }

  CqlException tooLarge() {
    return CqlException.invalid(
        "A conditional write to %s would read more than %d MiB of one partition, which is the limit."
            .formatted(table, TableRead.PARTITION_BYTES >> 20));
  }
}
