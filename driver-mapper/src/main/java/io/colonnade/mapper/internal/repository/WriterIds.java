package io.colonnade.mapper.internal.repository;

import java.security.SecureRandom;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/** Lends out the ids that {@link Writers} records. Reusing them keeps those records short. */
final class WriterIds {
  private static final SecureRandom RANDOM = new SecureRandom();

  private final Deque<Long> free = new ConcurrentLinkedDeque<>();

  long take() {
    Long id = free.pollFirst();
    return id != null ? id : RANDOM.nextLong();
  }

  /**
   * Takes back an id whose write is settled. One whose write may yet land must never be used again.
   */
  void release(long id) {
    free.addFirst(id);
  }
}
