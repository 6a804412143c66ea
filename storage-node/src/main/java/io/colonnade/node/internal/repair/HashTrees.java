package io.colonnade.node.internal.repair;

import io.colonnade.node.internal.schema.Schema;
import io.colonnade.node.internal.storage.Space;
import io.colonnade.node.internal.storage.Store;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.jspecify.annotations.Nullable;

/**
 * Summarizes ranges of this node's data. It keeps the summary of each leaf until a commit touches
 * that leaf, so a table that is not written to is not read again.
 *
 * <p>The writer's thread reports commits, before they are acknowledged. All else runs on the
 * background thread.
 */
final class HashTrees {
  /** A step ends at the first leaf after this many entries, or within a leaf after the second. */
  private static final int STEP_ENTRIES = 32 << 10;

  private static final int MAX_STEP_ENTRIES = 8 * STEP_ENTRIES;

  private final Store store;
  private final Map<Long, Tree> trees = new ConcurrentHashMap<>();

  private static final class Tree {
    /** 1 from just before a leaf is read, and 0 again after each commit to it. */
    final AtomicIntegerArray unchanged = new AtomicIntegerArray(Leaves.COUNT);

    final @Nullable Summary[] leaves = new Summary[Leaves.COUNT];
  }

  HashTrees(Store store) {
    this.store = store;
  }

  void onCommit(long tableId, long token) {
    Tree tree = trees.get(tableId);
    if (tree != null) {
      tree.unchanged.set(Leaves.of(token), 0);
    }
  }

  void retainTablesOf(Schema schema) {
    trees.keySet().removeIf(tableId -> schema.tableByStorageId(tableId) == null);
  }

  Partial<Summary> summarize(KeyRange range) {
    Tree tree = trees.computeIfAbsent(range.tableId(), unused -> new Tree());
    int first = Leaves.first(range);
    int last = Leaves.last(range);
    // The marks come before the cursor, which sees no later commit. Such a commit clears its mark.
    for (int leaf = first; leaf <= last; leaf++) {
      if (tree.unchanged.getAndSet(leaf, 1) == 0) {
        tree.leaves[leaf] = null;
      }
    }
    Summary total = Summary.EMPTY;
    try (Scan scan = new Scan(store, Space.DATA)) {
      for (int leaf = first; leaf <= last; leaf++) {
        KeyRange whole =
            new KeyRange(
                Leaves.start(range.tableId(), leaf), Leaves.start(range.tableId(), leaf + 1));
        KeyRange piece =
            new KeyRange(
                leaf == first ? range.start() : whole.start(),
                leaf == last ? range.end() : whole.end());
        boolean isWhole =
            Arrays.equals(piece.start(), whole.start()) && Arrays.equals(piece.end(), whole.end());
        Summary summary = isWhole ? tree.leaves[leaf] : null;
        if (summary == null) {
          if (scan.visited() >= STEP_ENTRIES) {
            return new Partial<>(total, piece.start());
          }
          Partial<Summary> read = read(scan, piece);
          summary = read.value();
          if (read.rest() != null) {
            return new Partial<>(total.plus(summary), read.rest());
          }
          if (isWhole) {
            tree.leaves[leaf] = summary;
          }
        }
        total = total.plus(summary);
      }
    }
    return new Partial<>(total, null);
  }

  private static Partial<Summary> read(Scan scan, KeyRange piece) {
    long before = scan.visited();
    long[] hash = {0};
    byte[] rest =
        scan.over(
            piece,
            (key, value) -> {
              hash[0] += Summary.hashOf(key, value);
              return scan.visited() < MAX_STEP_ENTRIES;
            });
    long entries = scan.visited() - before;
    return new Partial<>(entries == 0 ? Summary.EMPTY : new Summary(entries, hash[0]), rest);
  }
}
