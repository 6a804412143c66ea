package io.colonnade.node.internal.coordinator.read;

import io.colonnade.node.internal.data.Findings;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.Position;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.data.ReadResult;
import io.colonnade.node.internal.data.Row;
import io.colonnade.node.internal.replica.layout.TableRead;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns one merged finding after another into what a query sees. Limits are applied only here,
 * after the merge; to the replicas they merely say when to pause.
 */
public final class RowCollector {
  private final ReadCommand command;
  private final List<Partition> partitions = new ArrayList<>(1);

  /** The partition that may still gain rows, with the rows that it has so far. */
  private @Nullable Partition open;

  private int count;
  private long bytes;
  private boolean leftRowsOut;

  public RowCollector(ReadCommand command) {
    this.command = command;
  }

  /** Takes the next findings. Returns where to go on from, or null if they were not cut off. */
  public @Nullable Position add(Findings findings) {
    for (int i = 0; i < findings.partitions().size(); i++) {
      add(findings.partitions().get(i).live(command.nowSeconds()));
    }
    Position cutOff = findings.cutOff();
    boolean inside = cutOff != null && cutOff.edge() != null;
    if (cutOff == null || open == null || !inside || !open.key().equals(cutOff.key())) {
      close();
    } else if (open.rows().size() >= command.perPartitionLimit()) {
      close();
      return Position.afterPartition(cutOff.key());
    }
    return cutOff;
  }

  /** Whether the limit is reached, or so much is held that it should be handed over first. */
  boolean isFull() {
    return count >= command.limit() || (count > 0 && bytes >= TableRead.maxBytes(command));
  }

  /** How many more rows are wanted. */
  public int room() {
    return command.limit() - count;
  }

  /** Ends the read. {@code nothingFollows} says that the last findings reached the very end. */
  public ReadResult result(boolean nothingFollows) {
    if (open != null && !open.rows().isEmpty()) {
      close();
    }
    return new ReadResult(partitions, nothingFollows && !leftRowsOut);
  }

  private void add(Partition live) {
    if (open == null || !open.key().equals(live.key())) {
      close();
      open = live.withRows(new ArrayList<>(Math.min(live.rows().size(), room())));
    }
    List<Row> taken = open.rows();
    List<Row> offered = live.rows();
    for (int i = 0; i < offered.size() && taken.size() < command.perPartitionLimit(); i++) {
      if (room() == 0) {
        leftRowsOut = true;
        return;
      }
      Row row = offered.get(command.reversed() ? offered.size() - 1 - i : i);
      taken.add(row);
      count++;
      bytes += row.weight();
    }
  }

  private void close() {
    if (open == null) {
      return;
    }
    if (!open.rows().isEmpty()) {
      partitions.add(open);
    } else if (!open.staticRow().isEmpty() && !command.resumesIn(open.key())) {
      leftRowsOut |= room() == 0;
      if (room() > 0) {
        partitions.add(open);
        count++;
        bytes += open.staticRow().weight();
      }
    }
    open = null;
  }
}
