package io.colonnade.node.linear;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class HistoryTest {
  private final History<Integer> history = new History<>(0);

  @Test
  void acceptsAReadOfEitherValueDuringAChange() {
    var swap = history.beginSwap(0, 1);
    history.beginRead().saw(0);
    history.beginRead().saw(1);
    swap.applied();
    assertAccepted();
  }

  @Test
  void acceptsOverlappingChangesInTheOrderOppositeToTheirStarts() {
    var second = history.beginSwap(1, 2);
    var first = history.beginSwap(0, 1);
    second.applied();
    first.applied();
    assertAccepted();
  }

  @Test
  void acceptsAnUnknownOutcomeThatTakesEffectLateOrNever() {
    history.beginSwap(0, 1);
    history.beginSwap(0, 2);
    history.beginRead().saw(0);
    history.beginRead().saw(2);
    assertAccepted();
  }

  @Test
  void rejectsAStaleRead() {
    history.beginSwap(0, 1).applied();
    history.beginRead().saw(0);
    assertRejected("read: saw 0");
  }

  @Test
  void rejectsReadsThatGoBackwardsDuringOneChange() {
    history.beginSwap(0, 1);
    history.beginRead().saw(1);
    history.beginRead().saw(0);
    assertRejected("read: saw 0");
  }

  @Test
  void rejectsTwoWinnersOfOneRace() {
    var one = history.beginSwap(0, 1);
    var other = history.beginSwap(0, 2);
    one.applied();
    other.applied();
    assertRejected("0 -> 2: applied");
  }

  @Test
  void rejectsAValueFromTheFuture() {
    history.beginRead().saw(1);
    history.beginSwap(0, 1).applied();
    assertRejected("read: saw 1");
  }

  @Test
  void rejectsTheEffectOfARefusedChange() {
    history.beginSwap(0, 1).refused();
    history.beginRead().saw(1);
    assertRejected("read: saw 1");
  }

  @Test
  void rejectsAConditionThatFailedOnTheValueThatItAskedFor() {
    history.beginSwap(0, 1).saw(0);
    assertRejected("0 -> 1: saw 0");
  }

  @Test
  void rejectsAChangeThatLostToItself() {
    history.beginSwap(0, 1).saw(1);
    assertRejected("0 -> 1: saw 1");
  }

  @Test
  void rejectsAnIncrementThatCountedTwice() {
    history.begin("add 1", any -> true, total -> total + 1);
    history.beginRead().saw(2);
    assertRejected("read: saw 2");
  }

  @Test
  void findsTheOneBadAnswerInALongHistory() {
    Random random = new Random(1);
    List<Runnable> answers = new ArrayList<>();
    int state = 0;
    for (int value = 1; value < 3000; value++) {
      int current = state;
      int expected = random.nextBoolean() ? current : value - 2;
      var call = history.beginSwap(expected, value);
      state = expected == current ? value : current;
      if (random.nextInt(50) > 0) {
        answers.add(expected == current ? call::applied : () -> call.saw(current));
      }
      while (answers.size() > random.nextInt(8)) {
        answers.remove(random.nextInt(answers.size())).run();
      }
    }
    answers.forEach(Runnable::run);
    assertAccepted();

    history.beginRead().saw(0);
    assertRejected("read: saw 0");
  }

  private void assertAccepted() {
    assertThatCode(history::check).doesNotThrowAnyException();
  }

  private void assertRejected(String call) {
    assertThatThrownBy(history::check)
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining(call + ", among");
  }
}
