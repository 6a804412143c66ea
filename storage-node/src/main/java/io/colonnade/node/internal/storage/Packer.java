package io.colonnade.node.internal.storage;

import static com.google.common.base.Preconditions.checkArgument;

import io.colonnade.node.internal.storage.Batch.Action;
import io.colonnade.node.internal.storage.Batch.Change;
import io.colonnade.node.internal.storage.PackingStore.Limits;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a batch of changes to entries into one of changes to what is stored. */
final class Packer implements AutoCloseable {
  private final StoreReader store;
  private final PackedPrefixes prefixes;
  private final Limits limits;
  private final Batch out = new Batch();
  private @Nullable Cursor cursor;

  private Packer(StoreReader store, PackedPrefixes prefixes, Limits limits) {
    this.store = store;
    this.prefixes = prefixes;
    this.limits = limits;
  }

  static Batch pack(Batch batch, StoreReader store, PackedPrefixes prefixes, Limits limits) {
    List<Change> changes = batch.changes();
    try (Packer packer = new Packer(store, prefixes, limits)) {
      for (int from = 0, to; from < changes.size(); from = to) {
        Change first = changes.get(from);
        if (isOfEntry(first)) {
          to = endOfPrefix(changes, from);
          packer.addPrefix(changes.subList(from, to));
        } else {
          to = from + 1;
          packer.addOther(first);
        }
      }
      return packer.out;
    }
  }

  private static boolean isOfEntry(Change change) {
    return change.space() == Space.DATA && change.action() != Action.DELETE_RANGE;
  }

  private static int endOfPrefix(List<Change> changes, int from) {
    int to = from + 1;
    for (; to < changes.size() && isOfEntry(changes.get(to)); to++) {
      byte[] before = changes.get(to - 1).key();
      byte[] key = changes.get(to).key();
      checkArgument(Arrays.compareUnsigned(before, key) < 0, "Data keys are out of order.");
      if (!Space.samePrefix(before, key)) {
        break;
      }
    }
    return to;
  }

  private void addOther(Change change) {
    out.add(change);
    if (change.space() == Space.DATA) {
      checkArgument(
          change.key().length == Space.PREFIX_LENGTH
              && change.operand().length == Space.PREFIX_LENGTH,
          "A deleted range of data must be of whole prefixes.");
      out.deleteRange(Space.PACKED, change.key(), change.operand());
    }
  }

  private void addPrefix(List<Change> changes) {
    byte[] key = changes.get(0).key();
    int packsBefore = prefixes.count(store, key);
    if (packsBefore == 0 && changes.size() < limits.minReplaced()) {
      changes.forEach(out::add);
      return;
    }
    if (cursor == null) {
      cursor = store.prefixCursor();
    }
    int packs = packsBefore;
    for (int done = 0; done < changes.size(); ) {
      PackRun run = new PackRun(changes.subList(done, changes.size()), cursor);
      packs += run.writeTo(out, limits);
      done += run.changesTaken();
    }
    if (packs != packsBefore) {
      prefixes.setCount(out, key, packs);
    }
  }

  @Override
  public void close() {
    if (cursor != null) {
      cursor.close();
    }
  }
}
