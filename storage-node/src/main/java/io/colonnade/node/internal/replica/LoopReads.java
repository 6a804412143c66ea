package io.colonnade.node.internal.replica;

import io.colonnade.node.internal.data.Findings;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.schema.Table;

/** Decides which reads one loop tries by itself, rather than hand to the pool. */
final class LoopReads {
  private static final int MAX_SURPLUS = 64;
  private static final int PROBE_EVERY = 16;

  /** About a quarter of a millisecond of reading. */
  private static final long SLICE_BYTES_PER_TURN = 192 << 10;

  private final Loop loop;

  /** By how much recent cache misses outnumber recent hits. */
  private int surplusOfMisses;

  private int skipped;
  private long sliceBytes;

  LoopReads(Loop loop) {
    this.loop = loop;
  }

  /**
   * A try that misses the cache costs as much as a read from the pool, so while most miss only a
   * few still try, to notice when that ends. A burst of slices spills over too, so that it neither
   * holds up the loop's other requests nor leaves the other cores idle.
   */
  boolean shouldTry(Table table, ReadCommand command) {
    return !(sliceBytes > SLICE_BYTES_PER_TURN && isSlice(table, command)) && shouldTry();
  }

  boolean shouldTry() {
    return surplusOfMisses < MAX_SURPLUS / 2 || ++skipped % PROBE_EVERY == 0;
  }

  void hit() {
    surplusOfMisses = Math.max(0, surplusOfMisses - 1);
  }

  void hit(Table table, ReadCommand command, Findings findings) {
    hit();
    if (isSlice(table, command)) {
      if (sliceBytes == 0) {
        loop.execute(() -> sliceBytes = 0);
      }
      sliceBytes += 1 + findings.weight();
    }
  }

  void miss() {
    surplusOfMisses = Math.min(MAX_SURPLUS, surplusOfMisses + 1);
  }

  private static boolean isSlice(Table table, ReadCommand command) {
    return !table.clustering().isEmpty()
        && !(command.slices().size() == 1 && command.slices().get(0).isRow());
  }
}
