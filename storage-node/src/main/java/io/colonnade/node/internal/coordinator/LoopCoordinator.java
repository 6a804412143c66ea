package io.colonnade.node.internal.coordinator;

import static io.colonnade.node.internal.env.Codec.Nothing.NOTHING;

import io.colonnade.node.internal.coordinator.Tally.Event;
import io.colonnade.node.internal.coordinator.paxos.CounterChange;
import io.colonnade.node.internal.coordinator.paxos.Paxos;
import io.colonnade.node.internal.coordinator.paxos.SerialStep;
import io.colonnade.node.internal.coordinator.read.BackgroundRepair;
import io.colonnade.node.internal.coordinator.read.Fetch;
import io.colonnade.node.internal.coordinator.read.Reading;
import io.colonnade.node.internal.coordinator.round.Dispatcher;
import io.colonnade.node.internal.coordinator.write.BatchLog;
import io.colonnade.node.internal.coordinator.write.Fanout;
import io.colonnade.node.internal.coordinator.write.Hints;
import io.colonnade.node.internal.coordinator.write.LoggedBatch;
import io.colonnade.node.internal.coordinator.write.Outcomes;
import io.colonnade.node.internal.coordinator.write.Writing;
import io.colonnade.node.internal.data.Mutation;
import io.colonnade.node.internal.data.PartitionKey;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.data.ReadResult;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.WriteType;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One loop's coordinator: it checks each request, and starts the operations that serve it. */
final class LoopCoordinator implements Coordinator {
  private final Dispatcher dispatcher;
  private final Runnable onRepair;
  private final Hints hints;
  private final BatchLog batchLog;
  private final Paxos paxos;
  private final @Nullable BackgroundRepair backgroundRepair;

  LoopCoordinator(
      Dispatcher dispatcher, Tally tally, Hints hints, BatchLog batchLog, boolean repairsAfterOne) {
    this.dispatcher = dispatcher;
    onRepair = tally.counter(Event.READ_REPAIR);
    this.hints = hints;
    this.batchLog = batchLog;
    paxos = new Paxos(dispatcher, hints, tally.counter(Event.CONTENTION));
    backgroundRepair =
        repairsAfterOne
            ? new BackgroundRepair(
                dispatcher,
                tally.counter(Event.BACKGROUND_CHECK),
                tally.counter(Event.BACKGROUND_CHECK_DROPPED),
                onRepair)
            : null;
  }

  @Override
  public void write(
      List<Mutation> mutations, WriteType type, Consistency level, Callback<Nothing> callback) {
    if (level.isSerial()) {
      refuse(callback, level + " is a level for reads and conditions. A write needs another.");
      return;
    }
    Writing.Terms terms = new Writing.Terms(level, type, dispatcher.cluster().metadata().epoch());
    if (mutations.size() == 1) {
      new Writing(dispatcher, hints, mutations.get(0), terms, callback).start();
      return;
    }
    try {
      mutations.forEach(mutation -> Writing.plan(dispatcher, hints, mutation, level));
    } catch (CqlException e) {
      callback.onFailure(e);
      return;
    }
    if (type == WriteType.BATCH && !mutations.isEmpty()) {
      new LoggedBatch(
              dispatcher, batchLog, mutations, done -> writeAll(mutations, terms, done), callback)
          .start();
    } else {
      writeAll(mutations, terms, callback);
    }
  }

  @Override
  public void read(
      Table table, ReadCommand command, Consistency level, Callback<ReadResult> callback) {
    if (level == Consistency.ANY) {
      refuse(callback, "ANY is a level for writes. A read needs another, such as ONE.");
    } else if (level.isSerial() && !(command.scope() instanceof PartitionKey)) {
      refuse(callback, "A read at " + level + " must name one partition.");
    } else {
      new Reading(command, fetcher(table, level), callback).start();
    }
  }

  @Override
  public void compareAndSet(
      Table table,
      ReadCommand command,
      Decision decision,
      Consistency serialLevel,
      Consistency level,
      Callback<Outcome> callback) {
    if (!serialLevel.isSerial()) {
      refuse(
          callback, "The serial level must be SERIAL or LOCAL_SERIAL, but is " + serialLevel + ".");
    } else if (level.isSerial()) {
      refuse(
          callback, level + " can only be a conditional write's serial level. Commit at another.");
    } else {
      paxos.take(
          new SerialStep(table, command, decision::decide, serialLevel, level, WriteType.CAS),
          Callback.of(
              verdict ->
                  callback.onSuccess(new Outcome(verdict.update() != null, verdict.current())),
              callback::onFailure));
    }
  }

  @Override
  public void count(List<Mutation> changes, Consistency level, Callback<Nothing> callback) {
    if (level.isSerial() || level == Consistency.ANY) {
      refuse(callback, "Counters cannot be written at " + level + ".");
      return;
    }
    // Only a quorum of all data centers keeps a counter exact, whatever level it is committed at.
    List<SerialStep> steps =
        CounterChange.group(changes, dispatcher.clock().nowSeconds()).stream()
            .map(
                change ->
                    new SerialStep(
                        change.table(),
                        change.command(),
                        change::decide,
                        Consistency.SERIAL,
                        level,
                        WriteType.COUNTER))
            .toList();
    if (steps.size() == 1) {
      takeStep(steps.get(0), callback);
      return;
    }
    try {
      steps.forEach(paxos::requireAvailable);
    } catch (CqlException e) {
      callback.onFailure(e);
      return;
    }
    Fanout.run(steps, this::takeStep, inDoubt(callback, level, WriteType.COUNTER));
  }

  Paxos paxos() {
    return paxos;
  }

  Dispatcher dispatcher() {
    return dispatcher;
  }

  private void takeStep(SerialStep step, Callback<Nothing> callback) {
    paxos.take(step, Callback.of(verdict -> callback.onSuccess(NOTHING), callback::onFailure));
  }

  private void writeAll(List<Mutation> mutations, Writing.Terms terms, Callback<Nothing> callback) {
    Fanout.run(
        mutations,
        (mutation, done) -> new Writing(dispatcher, hints, mutation, terms, done).start(),
        inDoubt(callback, terms.level(), terms.type()));
  }

  private BiConsumer<ReadCommand, Callback<Fetch.Result>> fetcher(Table table, Consistency level) {
    if (level.isSerial()) {
      return (command, done) ->
          paxos.take(
              new SerialStep(table, command, null, level, level, WriteType.CAS),
              Callback.of(
                  verdict -> done.onSuccess(new Fetch.Result(verdict.findings(), 0, false)),
                  done::onFailure));
    }
    BackgroundRepair repair = backgroundRepair;
    if (repair == null || (level != Consistency.ONE && level != Consistency.LOCAL_ONE)) {
      return (command, done) -> Fetch.atLevel(dispatcher, onRepair, table, command, level, done);
    }
    return (command, done) ->
        Fetch.atLevel(
            dispatcher, onRepair, table, command, level, repair.after(table, command, done));
  }

  /** With several partitions, one that was refused says nothing of the others. */
  private static Callback<Nothing> inDoubt(
      Callback<Nothing> callback, Consistency level, WriteType type) {
    return Callback.of(
        callback::onSuccess, error -> callback.onFailure(Outcomes.inDoubt(error, level, type)));
  }

  private static void refuse(Callback<?> callback, String reason) {
    callback.onFailure(CqlException.invalid(reason));
  }
}
