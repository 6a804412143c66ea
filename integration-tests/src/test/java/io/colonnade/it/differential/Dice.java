package io.colonnade.it.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded choices. */
final class Dice {
  private final SplittableRandom random;

  Dice(long seed) {
    this(new SplittableRandom(seed));
  }

  private Dice(SplittableRandom random) {
    this.random = random;
  }

  /** Dice whose throws do not depend on how these are used from now on. */
  Dice split() {
    return new Dice(random.split());
  }

  /** From 0 to {@code bound - 1}. */
  int below(int bound) {
    return random.nextInt(bound);
  }

  /** Both ends are included. */
  int between(int min, int max) {
    return random.nextInt(min, max + 1);
  }

  boolean percent(int chance) {
    return below(100) < chance;
  }

  /** Whether to make a mistake here. A statement has many places for one, so it is rare. */
  boolean slips() {
    return below(150) == 0;
  }

  /** {@code text} with that chance, and otherwise nothing. */
  String maybe(int chance, String text) {
    return percent(chance) ? text : "";
  }

  String oneOf(String... choices) {
    return choices[below(choices.length)];
  }

  <T> T pick(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  /** From {@code min} to {@code max} items, perhaps with repeats. */
  <T> List<T> some(int min, int max, Supplier<T> item) {
    return Stream.generate(item).limit(between(min, max)).toList();
  }

  /** Up to {@code count} different items, in random order. */
  <T> List<T> sample(List<T> choices, int count) {
    List<T> left = new ArrayList<>(choices);
    List<T> taken = new ArrayList<>();
    while (taken.size() < count && !left.isEmpty()) {
      taken.add(left.remove(below(left.size())));
    }
    return taken;
  }
}
