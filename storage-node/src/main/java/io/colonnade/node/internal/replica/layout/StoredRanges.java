package io.colonnade.node.internal.replica.layout;

import io.colonnade.node.internal.data.RangeTombstone;
import io.colonnade.node.internal.data.Slice;
import io.colonnade.node.internal.data.Stamp;
import io.colonnade.node.internal.storage.StoreReader;
import org.jspecify.annotations.Nullable;

/**
 * Walks one partition's range tombstones. They are stored by their ends, so the one over a position
 * is the first that ends after it.
 */
final class StoredRanges implements AutoCloseable {
  private final Keys keys;
  private final Walker walker;

  StoredRanges(StoreReader store, Keys keys) {
    this.keys = keys;
    walker = new Walker(store.prefixCursor());
  }

  /** The deletion over a row, or {@link Stamp#NONE}. */
  Stamp deletionAt(byte[] clusteringKey) {
    RangeTombstone range = firstEndingAfter(clusteringKey);
    return range != null && range.slice().contains(clusteringKey) ? range.deletion() : Stamp.NONE;
  }

  @Nullable RangeTombstone firstEndingAfter(byte[] position) {
    return firstEndingAtOrAfter(Keys.successor(position));
  }

  @Nullable RangeTombstone firstEndingAtOrAfter(byte[] position) {
    walker.seek(keys.range(position));
    return current();
  }

  /** The first one that overlaps the slice, in the direction of reading. */
  @Nullable RangeTombstone firstIn(Slice slice, boolean reversed) {
    if (!reversed) {
      return within(slice, firstEndingAfter(slice.start()));
    }
    RangeTombstone last = within(slice, firstEndingAtOrAfter(slice.end()));
    if (last != null) {
      return last;
    }
    walker.seekBefore(keys.range(slice.end()));
    return within(slice, current());
  }

  @Nullable RangeTombstone nextIn(Slice slice, boolean reversed) {
    if (!reversed) {
      return within(slice, next());
    }
    walker.previous();
    return within(slice, current());
  }

  @Nullable RangeTombstone next() {
    walker.next();
    return current();
  }

  @Override
  public void close() {
    walker.close();
  }

  private @Nullable RangeTombstone current() {
    return walker.isValid() && keys.isRange(walker.key())
        ? Entries.decodeRange(keys, walker.key(), walker.value())
        : null;
  }

  private static @Nullable RangeTombstone within(Slice slice, @Nullable RangeTombstone range) {
    return range != null
            && Keys.isBefore(range.start(), slice.end())
            && Keys.isBefore(slice.start(), range.end())
        ? range
        : null;
  }
}
