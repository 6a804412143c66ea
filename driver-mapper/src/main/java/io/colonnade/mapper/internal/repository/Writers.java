package io.colonnade.mapper.internal.repository;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who wrote a versioned entity lately. It is stored with the entity, and tells a writer whose
 * answer was lost whether its write was applied.
 *
 * <p>A writer makes one write at a time, so only its latest needs keeping. The record therefore
 * reaches back over any number of versions, as long as few writers made them.
 *
 * @param since each version from this one on was made by a writer that is listed
 * @param fromCreation whether that is the first version since the entity was created
 * @param latest each writer's latest write, the oldest first
 */
record Writers(long since, boolean fromCreation, List<Write> latest) {
  /** Accounts for no version. */
  static final Writers UNKNOWN = new Writers(Long.MAX_VALUE, false, List.of());

  static final int MAX_WRITERS = 32;

  private static final byte FORMAT = 1;
  private static final int HEADER_BYTES = 2 + Long.BYTES;
  private static final int WRITE_BYTES = 2 * Long.BYTES + Integer.BYTES;

  /**
   * A write id.
   *
   * @param sequence tells apart two writes of one writer that both try to make the same version
   */
  record Write(long writer, int sequence, long version) {}

  /** The record of an entity that this write creates. */
  static Writers created(Write write) {
    return new Writers(write.version(), true, List.of(write));
  }

  /** This record after one more write. */
  Writers then(Write write) {
    List<Write> next = new ArrayList<>(latest);
    next.removeIf(earlier -> earlier.writer() == write.writer());
    next.add(write);
    if (next.size() > MAX_WRITERS) {
      Write forgotten = next.remove(0);
      return new Writers(Math.max(since, forgotten.version() + 1), false, next);
    }
    return new Writers(Math.min(since, write.version()), fromCreation, next);
  }

  boolean contains(Write write) {
    return latest.contains(write);
  }

  /** Whether the version was made, and by a writer that is listed. */
  boolean accountsFor(long version) {
    return since <= version
        && !latest.isEmpty()
        && version <= latest.get(latest.size() - 1).version();
  }

  byte[] encode() {
    ByteBuffer out = ByteBuffer.allocate(HEADER_BYTES + latest.size() * WRITE_BYTES);
    out.put(FORMAT).put((byte) (fromCreation ? 1 : 0)).putLong(since);
    latest.forEach(
        write -> out.putLong(write.writer()).putInt(write.sequence()).putLong(write.version()));
    return out.array();
  }

  /** What is stored. Bytes of another format count as knowing nothing, which is always safe. */
  static Writers decode(byte @Nullable [] bytes) {
    if (bytes == null || bytes.length % WRITE_BYTES != HEADER_BYTES || bytes[0] != FORMAT) {
      return UNKNOWN;
    }
    ByteBuffer in = ByteBuffer.wrap(bytes, 2, bytes.length - 2);
    long since = in.getLong();
    List<Write> latest = new ArrayList<>();
    while (in.hasRemaining()) {
      latest.add(new Write(in.getLong(), in.getInt(), in.getLong()));
    }
    return new Writers(since, bytes[1] != 0, latest);
  }
}
