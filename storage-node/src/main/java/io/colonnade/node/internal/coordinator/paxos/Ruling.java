package io.colonnade.node.internal.coordinator.paxos;

import io.colonnade.node.internal.coordinator.paxos.SerialStep.Verdict;
import io.colonnade.node.internal.data.Findings;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.data.Row;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The verdicts of steps that share a round, each reached on the data that those before it left.
 *
 * @param verdicts of the first few steps; the others need another round
 * @param update all of their updates, or null if there is none
 * @param timestamp that of the last update
 */
record Ruling(List<Verdict> verdicts, @Nullable Partition update, long timestamp) {
  private static final long ENOUGH_BYTES = 1 << 20;

  /** Returns null if even the first step needs more rows. */
  static @Nullable Ruling on(
      List<SerialStep> steps, Findings findings, long lastTimestamp, long nowMicros) {
    List<Verdict> verdicts = new ArrayList<>(steps.size());
    Findings data = findings;
    Partition all = null;
    long timestamp = lastTimestamp;
    for (SerialStep step : steps) {
      Verdict verdict = step.judge(data, timestamp, nowMicros);
      if (verdict == null) {
        break;
      }
      verdicts.add(verdict);
      Partition update = verdict.update();
      if (update != null) {
        all = all == null ? update : all.merge(update);
        timestamp = verdict.timestamp();
        if (verdicts.size() == steps.size() || all.weight() > ENOUGH_BYTES) {
          break;
        }
        data = data.merge(asReadBy(step.command(), update), step.command().reversed());
      }
    }
    return verdicts.isEmpty() ? null : new Ruling(verdicts, all, timestamp);
  }

  /** An update may write rows that the command does not read. */
  private static Findings asReadBy(ReadCommand command, Partition update) {
    List<Row> rows =
        update.rows().stream()
            .filter(
                row -> command.slices().stream().anyMatch(s -> s.contains(row.clustering().key())))
            .toList();
    return new Findings(List.of(update.withRows(rows)), null);
  }
}
