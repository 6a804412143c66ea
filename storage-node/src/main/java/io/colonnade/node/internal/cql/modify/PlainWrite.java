package io.colonnade.node.internal.cql.modify;

import io.colonnade.node.internal.coordinator.Coordinator;
import io.colonnade.node.internal.cql.statement.Execution;
import io.colonnade.node.internal.data.Clustering;
import io.colonnade.node.internal.data.ColumnFilter;
import io.colonnade.node.internal.data.Mutation;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.PartitionBuilder;
import io.colonnade.node.internal.data.PartitionKey;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.data.ReadResult;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.error.WriteType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Changes with no conditions, to any number of partitions. Those that depend on a list's contents
 * read it first, and nothing is written until every change has been worked out.
 */
final class PlainWrite {
  private final List<Change> changes;
  private final WriteType type;
  private final Writer writer;
  private final Coordinator coordinator;
  private final Execution execution;
  private final Map<Target, Pending> partitions = new LinkedHashMap<>();

  private int nextChange;
  private Iterator<PartitionKey> keysLeft = Collections.emptyIterator();

  /** Counter changes add up in order rather than merge, so each statement's stand apart. */
  private record Target(long table, PartitionKey key, int statement) {}

  private record Pending(Table table, PartitionBuilder builder) {}

  PlainWrite(
      List<Change> changes,
      WriteType type,
      Writer writer,
      Coordinator coordinator,
      Execution execution) {
    this.changes = changes;
    this.type = type;
    this.writer = writer;
    this.coordinator = coordinator;
    this.execution = execution;
  }

  /** Goes on until it has to wait for a read, or has sent the write. */
  void start() {
    while (keysLeft.hasNext() || nextChange < changes.size()) {
      if (!keysLeft.hasNext()) {
        Change next = changes.get(nextChange++);
        keysLeft = next.keys().iterator();
        if (!keysLeft.hasNext()) {
          next.plan().checkClustering(next.inputs());
        }
        continue;
      }
      Change change = changes.get(nextChange - 1);
      PartitionKey key = keysLeft.next();
      if (change.plan().readsFirst()) {
        readThenApply(change, key);
        return;
      }
      apply(change, Partition.empty(key));
    }
    send();
  }

  private void readThenApply(Change change, PartitionKey key) {
    Modification plan = change.plan();
    ReadCommand command =
        ReadCommand.of(key, plan.rowsToRead(change.inputs()), writer.nowSeconds())
            .withColumns(ColumnFilter.of(plan.columnsToRead().toList()));
    readAll(plan.table(), command, Partition.empty(key), change);
  }

  private void readAll(Table table, ReadCommand command, Partition soFar, Change change) {
    Callback<ReadResult> next =
        execution.then(
            result -> {
              Partition read = result.partitions().stream().reduce(soFar, Partition::merge);
              if (result.exhausted() || read.rows().isEmpty()) {
                apply(change, read);
                start();
              } else {
                Clustering last = read.rows().get(read.rows().size() - 1).clustering();
                readAll(table, command.after(read.key(), last), read, change);
              }
            });
    // A read can answer at once. Going through the loop bounds the stack.
    Consistency level = execution.options().consistency();
    execution.client().loop().execute(() -> coordinator.read(table, command, level, next));
  }

  private void apply(Change change, Partition current) {
    Table table = change.plan().table();
    Target target =
        new Target(table.storageId(), current.key(), table.isCounter() ? nextChange : 0);
    writer.spend(current.key().bytes().length);
    Pending pending =
        partitions.computeIfAbsent(target, t -> new Pending(table, new PartitionBuilder(t.key())));
    change.plan().apply(pending.builder(), current, change.inputs(), writer);
  }

  private void send() {
    List<Mutation> mutations = new ArrayList<>(partitions.size());
    for (Pending pending : partitions.values()) {
      Partition update = pending.builder().build();
      if (!update.isEmpty()) {
        mutations.add(new Mutation(pending.table(), update));
      }
    }
    if (type != WriteType.SIMPLE) {
      BatchLimits.check(mutations, type == WriteType.BATCH, execution);
    }
    Consistency level = execution.options().consistency();
    if (!changes.isEmpty() && changes.get(0).plan().table().isCounter()) {
      coordinator.count(mutations, level, new Acknowledgement(execution));
    } else {
      coordinator.write(mutations, type, level, new Acknowledgement(execution));
    }
  }
}
