package io.colonnade.node.internal.replica;

import io.colonnade.node.internal.data.Findings;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.replica.layout.Merger;
import io.colonnade.node.internal.replica.layout.TableRead;
import io.colonnade.node.internal.replica.writer.Writer;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.node.internal.storage.Cursor;
import io.colonnade.node.internal.storage.MemoryStore;
import io.colonnade.node.internal.storage.PackingStore;
import io.colonnade.node.internal.storage.Space;
import io.colonnade.node.internal.storage.Store;
import io.colonnade.node.sim.SimProcess;
import io.colonnade.node.sim.Simulator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A store and its writer in simulated time, with no cluster around them. */
final class Desk {
  final Simulator simulator = new Simulator(1);
  final Merger merger = new Merger();
  final Store store;
  final Writer writer;
  private final Loop loop;

  Desk() {
    this(new PackingStore(new MemoryStore(), new PackingStore.Limits(2, 3, 1000)));
  }

  Desk(Store store) {
    this.store = store;
    SimProcess process = new SimProcess(simulator, 1);
    loop = process.loops().get(0);
    writer = new Writer(process, store, 1 << 20);
  }

  /** Queues a task. Those queued before time next runs share one commit. */
  <R> CompletableFuture<R> submit(long bytes, Writer.Task<R> task) {
    CompletableFuture<R> outcome = new CompletableFuture<>();
    writer.submit(
        loop, bytes, task, Callback.of(outcome::complete, outcome::completeExceptionally));
    return outcome;
  }

  <R> R await(CompletableFuture<R> outcome) {
    simulator.await("a commit", outcome::isDone);
    return outcome.join();
  }

  <R> R run(Writer.Task<R> task) {
    return await(submit(0, task));
  }

  /** Merges the updates, in one commit. */
  void merge(Table table, List<Partition> updates) {
    run(
        transaction -> {
          updates.forEach(update -> merger.merge(transaction, table, update));
          return true;
        });
  }

  /** Finishes all sweeps, and returns how many steps that took. */
  int sweep() {
    int steps = 0;
    while (run(merger::sweep)) {
      steps++;
    }
    return steps;
  }

  Findings read(Table table, ReadCommand command) {
    return TableRead.read(store, table, command, true, Long.MAX_VALUE);
  }

  /** Every entry of every space. */
  List<String> dump() {
    List<String> entries = new ArrayList<>();
    for (Space space : EnumSet.complementOf(EnumSet.of(Space.PACKED))) {
      try (Cursor cursor = store.cursor(space)) {
        for (boolean found = cursor.seek(new byte[0]); found; found = cursor.next()) {
          String key = HexFormat.of().formatHex(cursor.key());
          entries.add(space + " " + key + " " + Arrays.hashCode(cursor.value()));
        }
      }
    }
    return entries;
  }
}
