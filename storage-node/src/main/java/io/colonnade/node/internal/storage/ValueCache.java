package io.colonnade.node.internal.storage;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Values lately read from their files. It is on the heap, so that a hit copies nothing. */
final class ValueCache {
  /** When it is full, most values would be evicted unused, after the collector had copied them. */
  private static final int ADMIT_EVERY = 16;

  private final long capacityBytes;
  private final AtomicLong bytes = new AtomicLong();
  private final AtomicInteger offers = new AtomicInteger();
  private final Cache<ValuePointer, byte[]> values;

  ValueCache(long capacityBytes) {
    this.capacityBytes = capacityBytes;
    values =
        CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(capacityBytes)
            .<ValuePointer, byte[]>weigher((pointer, value) -> value.length)
            .removalListener(removed -> bytes.addAndGet(-requireNonNull(removed.getKey()).length()))
            .build();
  }

  byte @Nullable [] get(ValuePointer pointer) {
    return values.getIfPresent(pointer);
  }

  void offer(ValuePointer pointer, byte[] value) {
    if (bytes.get() + value.length <= capacityBytes
        || offers.incrementAndGet() % ADMIT_EVERY == 0) {
      bytes.addAndGet(value.length);
      values.put(pointer, value);
    }
  }

  void forget(ValuePointer pointer) {
    values.invalidate(pointer);
  }
}
