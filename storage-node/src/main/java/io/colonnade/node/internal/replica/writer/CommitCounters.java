package io.colonnade.node.internal.replica.writer;

import io.colonnade.protocol.bytes.BigEndian;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * Lets a read of one partition do without a snapshot. Tokens share a few thousand counters, and a
 * counter is odd while a commit changes one of its tokens. A read that finds the same even count
 * before and after has seen one instant.
 */
public final class CommitCounters {
  private static final int SIZE = 1 << 13;

  private final AtomicIntegerArray counts = new AtomicIntegerArray(SIZE);

  CommitCounters() {}

  public int count(long token) {
    return counts.get(indexOf(token));
  }

  /** Whether no commit has touched the token since it had this count. */
  public boolean isUnchanged(long token, int count) {
    VarHandle.acquireFence();
    return (count & 1) == 0 && count(token) == count;
  }

  /** Makes the counters of these data keys odd, or even again. */
  void mark(Iterable<byte[]> keys, boolean committing) {
    for (byte[] key : keys) {
      // The sign bit, which a key has flipped, plays no part in the index.
      int index = indexOf(BigEndian.getLong(key, Long.BYTES));
      int count = counts.getPlain(index);
      if (((count & 1) == 0) == committing) {
        counts.set(index, count + 1);
      }
    }
  }

  private static int indexOf(long token) {
    return (int) token & (SIZE - 1);
  }
}
