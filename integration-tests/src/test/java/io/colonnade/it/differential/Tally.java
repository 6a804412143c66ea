package io.colonnade.it.differential;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** Counts what a comparison has seen. Safe for all threads. */
final class Tally {
  private static final int MAX_PRINTED = 200;
  private static final int EXAMPLES = Integer.getInteger("differential.examples", 0);

  private final AtomicInteger statements = new AtomicInteger();
  private final AtomicInteger refused = new AtomicInteger();
  private final AtomicInteger withRows = new AtomicInteger();
  private final AtomicInteger unexplained = new AtomicInteger();
  private final Multiset<Explanation> explained = ConcurrentHashMultiset.create();

  void agreed(Outcome outcome) {
    statements.incrementAndGet();
    refused.addAndGet(outcome.succeeded() ? 0 : 1);
    withRows.addAndGet(outcome.rows().isEmpty() ? 0 : 1);
  }

  void differed(Difference difference, Optional<Explanation> explanation) {
    statements.incrementAndGet();
    if (explanation.isPresent()) {
      if (explained.add(explanation.get(), 1) < EXAMPLES) {
        System.out.println("\n" + explanation.get() + difference);
      }
    } else if (unexplained.incrementAndGet() <= MAX_PRINTED) {
      System.out.println(difference);
    }
  }

  /** Fails on any unexplained difference, and on a run that compared too little to mean much. */
  void assertAgreement() {
    System.out.println(this);
    assertThat(unexplained).as("unexplained differences, which are printed above").hasValue(0);
    assertThat(withRows.get()).as("statements with rows").isGreaterThan(statements.get() / 8);
    assertThat(refused.get())
        .as("refused statements")
        .isBetween(statements.get() / 100, statements.get() / 2);
    assertThat(explained.size()).as("explained differences").isLessThan(statements.get() / 25);
  }

  @Override
  public String toString() {
    return "%s statements: both gave the same rows for %s and the same error for %s. Unexplained differences: %s. Explained: %s"
        .formatted(statements, withRows, refused, unexplained, explained);
  }
}
