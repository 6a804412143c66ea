package io.colonnade.node.internal.replica;

/**
 * Guesses whether a read will find its data in memory, since a try that misses costs as much as a
 * read from the pool. Loops share it without locking: a lost update only blurs the guess.
 */
final class CacheOdds {
  private static final int MAX_SURPLUS = 64;
  private static final int PROBE_EVERY = 16;

  /** By how much recent misses outnumber recent hits. */
  private int surplusOfMisses;

  private int skipped;

  /** While most reads miss, only a few still try, to notice when that ends. */
  boolean isWorthTrying() {
    return surplusOfMisses < MAX_SURPLUS / 2 || ++skipped % PROBE_EVERY == 0;
  }

  void hit() {
    if (surplusOfMisses > 0) {
      surplusOfMisses--;
    }
  }

  void miss() {
    if (surplusOfMisses < MAX_SURPLUS) {
      surplusOfMisses++;
    }
  }
}
