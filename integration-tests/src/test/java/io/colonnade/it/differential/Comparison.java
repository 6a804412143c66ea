package io.colonnade.it.differential;

import com.google.common.math.IntMath;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;

/**
 * Runs the statements of one seed on two servers. Tables run side by side, each in its own order.
 */
final class Comparison {
  /** Conditional writes and counters take several times as long, so their tables run fewer. */
  private static final int PLAIN_WEIGHT = 3;

  private final Client reference;
  private final Client subject;
  private final Tally tally;
  private final BiFunction<Difference, Table, Optional<Explanation>> explainer;
  private final List<Lane> lanes = new ArrayList<>();

  /** Creates the tables on both servers. Of each eight, one is conditional and one has counters. */
  Comparison(
      Client reference,
      Client subject,
      Tally tally,
      BiFunction<Difference, Table, Optional<Explanation>> explainer,
      long seed,
      int tables) {
    this.reference = reference;
    this.subject = subject;
    this.tally = tally;
    this.explainer = explainer;
    Dice dice = new Dice(seed);
    Types types = new Types(dice, "s" + seed + "_u");
    types.definitions().forEach(this::define);
    // Ahead of the real clock, so that a compaction on Cassandra finds nothing expired.
    int now = Math.toIntExact(Instant.now().getEpochSecond() / 1000 * 1000 + 5000);
    for (int i = 0; i < tables; i++) {
      Table.Kind kind =
          i % 8 == 6 ? Table.Kind.CONDITIONAL : i % 8 == 7 ? Table.Kind.COUNTER : Table.Kind.PLAIN;
      Table table = Table.generate("s" + seed + "_t" + i, kind, types, dice);
      define(table.definition());
      lanes.add(
          new Lane(
              new Script(table, types, dice.split(), now),
              types.definitions(),
              kind == Table.Kind.PLAIN ? PLAIN_WEIGHT : 1));
    }
  }

  private void define(String cql) {
    reference.execute(cql);
    subject.execute(cql);
  }

  /** Adds a column to, or drops one from, every other table. */
  void alterTables() {
    for (int i = 0; i < lanes.size(); i += 2) {
      define(lanes.get(i).alter());
    }
  }

  /** Compares at least this many more statements. */
  void run(int statements) {
    int share =
        IntMath.divide(
            statements, lanes.stream().mapToInt(lane -> lane.weight).sum(), RoundingMode.CEILING);
    CompletableFuture.allOf(
            lanes.stream()
                .map(
                    lane ->
                        CompletableFuture.runAsync(
                            () -> lane.run(share * lane.weight), task -> new Thread(task).start()))
                .toArray(CompletableFuture[]::new))
        .join();
  }

  private final class Lane {
    private final Script script;
    private final List<String> typeDefinitions;
    private final int weight;
    private final Deque<Step> round = new ArrayDeque<>();
    private final List<String> history = new ArrayList<>();

    Lane(Script script, List<String> typeDefinitions, int weight) {
      this.script = script;
      this.typeDefinitions = typeDefinitions;
      this.weight = weight;
    }

    String alter() {
      round.clear();
      return script.alterTable();
    }

    void run(int count) {
      for (int left = count; left > 0; ) {
        left -= compare(nextBurst(left));
      }
    }

    /** The next writes, and the reads that follow them. */
    private List<Step> nextBurst(int limit) {
      if (round.isEmpty()) {
        round.addAll(script.nextRound());
        history.clear();
        history.add(String.join("; ", typeDefinitions) + "; " + script.table().definition() + ";");
      }
      List<Step> burst = new ArrayList<>();
      boolean reading = false;
      while (burst.size() < limit && !round.isEmpty() && !(reading && round.element().writes())) {
        reading = !round.element().writes();
        burst.add(round.remove());
      }
      return burst;
    }

    /**
     * Returns how many were compared. After a write that differed, the rest of the round is not.
     */
    private int compare(List<Step> burst) {
      CompletableFuture<List<Outcome>> pending = reference.runBurst(burst);
      List<Outcome> actual = subject.runBurst(burst).join();
      List<Outcome> expected = pending.join();
      for (int i = 0; i < burst.size(); i++) {
        if (!agree(burst.get(i), expected.get(i), actual.get(i)) && burst.get(i).writes()) {
          round.clear();
          return i + 1;
        }
      }
      return burst.size();
    }

    private boolean agree(Step step, Outcome expected, Outcome actual) {
      if (!expected.matches(actual) || actual.timedOut()) {
        Difference difference = new Difference(List.copyOf(history), step, expected, actual);
        tally.differed(difference, explainer.apply(difference, script.table()));
        return false;
      }
      tally.agreed(actual);
      if (step.writes() && actual.succeeded()) {
        history.add(step.toString());
      }
      return true;
    }
  }
}
