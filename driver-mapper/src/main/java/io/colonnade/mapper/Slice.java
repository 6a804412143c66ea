package io.colonnade.mapper;

import java.util.concurrent.CompletableFuture;

/**
 * A range of the super columns in one row, in their stored order. It is immutable.
 *
 * <p>The bounds always run from the lesser name to the greater, whichever way the slice is read.
 * With several names, a bound gives one or more of those that follow the ones given to {@link
 * Repository#slice}.
 *
 * @param <T> the entity
 */
public interface Slice<T> extends Results<T> {
  /** Leaves out names less than this. */
  Slice<T> from(Object... name);

  /** Leaves out this name and those less than it. */
  Slice<T> after(Object... name);

  /** Leaves out names greater than this. */
  Slice<T> to(Object... name);

  /** Leaves out this name and those greater than it. */
  Slice<T> before(Object... name);

  /** The same range in the opposite order. */
  Slice<T> reversed();

  /** At most this many entities, over all pages. */
  Slice<T> limit(int entities);

  /** How many entities there are. The server reads them to count them. */
  long count();

  /** As {@link #count}. */
  CompletableFuture<Long> countAsync();

  /** Deletes the whole range with one tombstone. It refuses a limit, and a versioned class. */
  void delete();

  /** As {@link #delete}. */
  CompletableFuture<Void> deleteAsync();
}
