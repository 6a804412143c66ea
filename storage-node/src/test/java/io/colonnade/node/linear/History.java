package io.colonnade.node.linear;

import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Concurrent calls on one object, and the check that they are linearizable: that some order of
 * them, in which each takes effect between its start and its end, explains every answer. Calls are
 * timed by the order in which they are recorded. Safe for all threads.
 *
 * @param <S> the object's state, which must be immutable, and may be null
 */
public final class History<S> {
  private static final long NEVER = Long.MAX_VALUE;

  private final S initial;
  private final List<Call> calls = new ArrayList<>();
  private long clock;

  public History(S initial) {
    this.initial = initial;
  }

  /** Starts a read. Unless it is given an answer, it counts for nothing. */
  public Call beginRead() {
    return begin("read", state -> false, UnaryOperator.identity());
  }

  /** Starts a compare-and-set. */
  public Call beginSwap(S expected, S update) {
    return begin(expected + " -> " + update, state -> Objects.equals(state, expected), s -> update);
  }

  /**
   * Starts a change that applies if the state meets a condition. Unless it is given an answer, its
   * outcome is unknown: it may take effect at any later time, or never.
   */
  public synchronized Call begin(String name, Predicate<S> condition, UnaryOperator<S> change) {
    Call call = new Call(name, condition, change, clock++);
    calls.add(call);
    return call;
  }

  /** Throws an error that shows the calls around the one that cannot be explained. */
  public synchronized void check() {
    List<Call> counted = calls.stream().filter(call -> !call.withoutEffect).toList();
    Set<Point<S>> seen = new HashSet<>();
    Deque<Point<S>> open = new ArrayDeque<>(List.of(new Point<>(new BitSet(), initial)));
    Call stuckAt = null;
    while (!open.isEmpty()) {
      Point<S> point = open.pop();
      Call due = firstToEnd(counted, point.done);
      if (due == null) {
        return;
      }
      stuckAt = stuckAt == null || due.end > stuckAt.end ? due : stuckAt;
      successors(counted, point, due.end).stream().filter(seen::add).forEach(open::push);
    }
    throw new AssertionError("Not linearizable at " + stuckAt + ", among:\n" + around(stuckAt));
  }

  /** The calls that have taken effect, and the state that they left. */
  private record Point<S>(BitSet done, S state) {}

  /** Of the calls not yet done, the one that ends first, or null if none of them ended. */
  private Call firstToEnd(List<Call> counted, BitSet done) {
    Call first = null;
    for (int i = done.nextClearBit(0); i < counted.size(); i = done.nextClearBit(i + 1)) {
      Call call = counted.get(i);
      if (first != null && call.start > first.end) {
        break;
      }
      first = call.end != NEVER && (first == null || call.end < first.end) ? call : first;
    }
    return first;
  }

  /** The likeliest come last, to be tried first. */
  private List<Point<S>> successors(List<Call> counted, Point<S> point, long before) {
    List<Point<S>> next = new ArrayList<>();
    for (int i = point.done.nextClearBit(0);
        i < counted.size() && counted.get(i).start < before;
        i = point.done.nextClearBit(i + 1)) {
      Call call = counted.get(i);
      if (call.condition.test(point.state)) {
        BitSet done = (BitSet) point.done.clone();
        done.set(i);
        Point<S> after = new Point<>(done, call.change.apply(point.state));
        if (call.onlyObserves) {
          // It changes nothing, so taking it now can spoil no order.
          return List.of(after);
        }
        next.add(call.end == NEVER ? 0 : next.size(), after);
      }
    }
    return next;
  }

  private String around(Call call) {
    int index = calls.indexOf(call);
    return calls.subList(Math.max(0, index - 25), Math.min(calls.size(), index + 10)).stream()
        .map(Call::toString)
        .collect(joining("\n"));
  }

  /** One call, which takes at most one answer. */
  public final class Call {
    private final String name;
    private final long start;
    private Predicate<S> condition;
    private UnaryOperator<S> change;
    private String answer = "unknown";
    private long end = NEVER;
    private boolean onlyObserves;
    private boolean withoutEffect;

    private Call(String name, Predicate<S> condition, UnaryOperator<S> change, long start) {
      this.name = name;
      this.condition = condition;
      this.change = change;
      this.start = start;
    }

    /** The change was applied. */
    public void applied() {
      synchronized (History.this) {
        finish("applied");
      }
    }

    /** The read returned this state, or the condition failed on it. */
    public void saw(S state) {
      synchronized (History.this) {
        Predicate<S> wouldApply = condition;
        condition = actual -> Objects.equals(actual, state) && !wouldApply.test(actual);
        change = UnaryOperator.identity();
        onlyObserves = true;
        finish("saw " + state);
      }
    }

    /** The call failed in a way that promises that it will never take effect. */
    public void refused() {
      synchronized (History.this) {
        withoutEffect = true;
        finish("refused");
      }
    }

    private void finish(String outcome) {
      answer = outcome;
      end = clock++;
    }

    @Override
    public String toString() {
      return "[%d, %s] %s: %s".formatted(start, end == NEVER ? "..." : end, name, answer);
    }
  }
}
