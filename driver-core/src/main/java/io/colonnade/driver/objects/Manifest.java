package io.colonnade.driver.objects;

import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The row that says which version of an object is the current one.
 *
 * @param version fresh for each put, and the key of its chunks
 * @param chunkSize the bytes in each chunk but the last, or 0 if the content is in the manifest
 * @param earlier the latest versions before it, back to a delete at most. They tell a writer that
 *     lost its reply whether its write was applied, even after others have written.
 */
record Manifest(ObjectInfo info, UUID version, int chunkSize, List<UUID> earlier) {
  private static final int MAX_EARLIER = 16;

  boolean isChunked() {
    return chunkSize > 0;
  }

  /** What the manifest that replaces this one records as earlier. */
  List<UUID> lineage() {
    return Stream.concat(Stream.of(version), earlier.stream()).limit(MAX_EARLIER).toList();
  }

  boolean isOrFollows(UUID other) {
    return version.equals(other) || earlier.contains(other);
  }

  /** Whether {@code now} records every write since {@code then}. Null stands for no object. */
  static boolean recordsAllSince(@Nullable Manifest then, @Nullable Manifest now) {
    if (then == null) {
      return now == null || now.earlier.size() < MAX_EARLIER;
    }
    return now != null && now.isOrFollows(then.version);
  }
}
