package io.colonnade.node.internal.storage;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongConsumer;

/**
 * Keeps a file that nothing points to any more, for as long as a reader who began before then may
 * still hold a pointer. Any thread may pin; one at a time retires.
 */
final class Pins {
  /** The readers who began between two retirements. */
  static final class Pin implements AutoCloseable {
    private final AtomicInteger readers = new AtomicInteger();

    @Override
    public void close() {
      readers.decrementAndGet();
    }
  }

  private record Retired(Pin earlierReaders, Collection<Long> files) {}

  private final Queue<Retired> retired = new ArrayDeque<>();
  private volatile Pin current = new Pin();

  /** Call before reading a pointer, and close the result once. */
  Pin pin() {
    while (true) {
      Pin pin = current;
      pin.readers.incrementAndGet();
      if (pin.equals(current)) {
        return pin;
      }
      pin.close();
    }
  }

  void retire(Collection<Long> files) {
    retired.add(new Retired(current, files));
    current = new Pin();
  }

  /** Hands over the retired files that no reader can need. Returns whether that was all of them. */
  boolean release(LongConsumer delete) {
    while (!retired.isEmpty() && retired.element().earlierReaders.readers.get() == 0) {
      retired.element().files.forEach(delete::accept);
      retired.remove();
    }
    return retired.isEmpty();
  }
}
