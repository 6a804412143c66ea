package io.colonnade.node.internal.replica.writer;

import io.colonnade.node.internal.storage.Space;
import io.colonnade.node.internal.storage.StoreReader;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One data key's value, which a loop reads while the writer waits for the disk. The writer uses it
 * only if no commit has touched its token since, and otherwise reads the key itself.
 */
public final class ReadAhead {
  private final CommitCounters commits;
  private final long token;
  private final int count;
  private final byte[] key;
  private final byte @Nullable [] value;

  /** Reads the key, and throws what the store throws. */
  public ReadAhead(CommitCounters commits, StoreReader store, long token, byte[] key) {
    this.commits = commits;
    this.token = token;
    this.key = key;
    count = commits.count(token);
    value = store.get(Space.DATA, key);
  }

  public int bytes() {
    return key.length + (value == null ? 0 : value.length);
  }

  boolean isCurrentFor(byte[] wanted) {
    return Arrays.equals(key, wanted) && commits.isUnchanged(token, count);
  }

  byte @Nullable [] value() {
    return value;
  }
}
