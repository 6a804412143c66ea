package io.colonnade.mapper.internal.repository;

import io.colonnade.mapper.internal.repository.Writers.Write;
import java.security.SecureRandom;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/** Lends out the writers that {@link Writers} records. Reusing them keeps those records short. */
final class WriterIds {
  private static final SecureRandom RANDOM = new SecureRandom();

  /** The last write of each writer that is free. */
  private final Deque<Write> free = new ConcurrentLinkedDeque<>();

  /** The id of a new write, which is to make this version. */
  Write take(long version) {
    Write last = free.pollFirst();
    return last != null
        ? new Write(last.writer(), last.sequence() + 1, version)
        : new Write(RANDOM.nextLong(), 0, version);
  }

  /** Frees the writer of a settled write. One whose write may yet land is never used again. */
  void release(Write settled) {
    free.addFirst(settled);
  }
}
