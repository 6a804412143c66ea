package io.colonnade.it.differential;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Runs the statements of one seed on two servers. Tables run side by side, each in its own order.
 */
final class Comparison {
  private final Client reference;
  private final Client subject;
  private final Tally tally;
  private final Function<Difference, Optional<Explanation>> explainer;
  private final List<Lane> lanes = new ArrayList<>();

  /** Creates a table of each of {@code kinds} on both servers. */
  Comparison(
      Client reference,
      Client subject,
      Tally tally,
      Function<Difference, Optional<Explanation>> explainer,
      long seed,
      List<Table.Kind> kinds) {
    this.explainer = explainer;
    this.reference = reference;
    this.subject = subject;
    this.tally = tally;
    Dice dice = new Dice(seed);
    Types types = new Types(dice, "s" + seed + "_u");
    types.definitions().forEach(this::define);
    int now = Math.toIntExact(Instant.now().getEpochSecond() / 1000 * 1000);
    for (Table.Kind kind : kinds) {
      Table table = Table.generate("s" + seed + "_t" + lanes.size(), kind, types, dice);
      define(table.definition());
      lanes.add(new Lane(new Script(table, types, dice.split(), now), types.definitions()));
    }
  }

  private void define(String cql) {
    reference.execute(cql);
    subject.execute(cql);
  }

  /** Adds or drops a column of each table, and returns once that is done. */
  void alterTables() {
    lanes.forEach(lane -> define(lane.alter()));
  }

  /** Runs the next statements of every table, and returns once all have been compared. */
  void run(int statementsPerTable) {
    CompletableFuture.allOf(
            lanes.stream()
                .map(lane -> lane.run(statementsPerTable))
                .toArray(CompletableFuture[]::new))
        .join();
  }

  private final class Lane {
    private final Script script;
    private final List<String> typeDefinitions;
    private final Deque<Step> round = new ArrayDeque<>();
    private final List<String> history = new ArrayList<>();

    Lane(Script script, List<String> typeDefinitions) {
      this.script = script;
      this.typeDefinitions = typeDefinitions;
    }

    String alter() {
      round.clear();
      return script.alterTable();
    }

    CompletableFuture<Void> run(int count) {
      return CompletableFuture.runAsync(
          () -> IntStream.range(0, count).forEach(i -> compareNext()),
          task -> new Thread(task).start());
    }

    private void compareNext() {
      if (round.isEmpty()) {
        round.addAll(script.nextRound());
        history.clear();
        history.add(String.join("; ", typeDefinitions) + "; " + script.table().definition() + ";");
      }
      Step step = round.remove();
      CompletableFuture<Outcome> expected = reference.run(step);
      Outcome actual = subject.run(step).join();
      if (expected.join().matches(actual) && !actual.timedOut()) {
        tally.agreed(actual);
        if (step.writes() && actual.succeeded()) {
          history.add(step.toString());
        }
        return;
      }
      Difference difference = new Difference(List.copyOf(history), step, expected.join(), actual);
      tally.differed(difference, explainer.apply(difference));
      if (step.writes()) {
        round.clear(); // The servers may hold different data until the next round starts afresh.
      }
    }
  }
}
