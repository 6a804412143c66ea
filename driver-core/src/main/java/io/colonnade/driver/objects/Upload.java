package io.colonnade.driver.objects;

import io.colonnade.driver.ColonnadeException;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Queue;
import java.util.UUID;

/** Stores the content of one put where no reader looks yet. */
final class Upload {
  static final int MAX_SMALL_BYTES = 128 * 1024;
  private static final int CHUNKS_IN_FLIGHT = 8;

  private final Store store;
  private final String name;
  private final PutOptions options;
  private final MessageDigest digest = sha256();
  private long size;

  Upload(Store store, String name, PutOptions options) {
    this.store = store;
    this.name = name;
    this.options = options;
  }

  /** Keeps content of at most {@link #MAX_SMALL_BYTES} for its manifest. */
  Successor.Small small(byte[] content) {
    Chunk chunk = counted(content, content.length);
    return new Successor.Small(manifest(UUID.randomUUID(), 0), chunk);
  }

  /** Writes {@code head} and then the rest of the stream as chunks. */
  Successor.Chunked chunked(byte[] head, InputStream rest) throws IOException {
    Lease lease = new Lease(store, name);
    Queue<InFlight<Void>> writes = new ArrayDeque<>();
    byte[] buffer = Arrays.copyOf(head, ChunkTable.CHUNK_BYTES);
    try {
      int length = head.length + rest.readNBytes(buffer, head.length, buffer.length - head.length);
      for (int index = 0; length > 0; index++) {
        lease.cover(index);
        writes.add(
            store.chunks().write(lease.version(), index, counted(buffer, length), store.options()));
        if (writes.size() == CHUNKS_IN_FLIGHT) {
          writes.remove().await();
        }
        length = length < buffer.length ? 0 : rest.readNBytes(buffer, 0, buffer.length);
      }
      writes.forEach(InFlight::await);
    } catch (ColonnadeException e) {
      throw e.mayHaveBeenApplied() ? notApplied(e) : e;
    } finally {
      writes.forEach(InFlight::cancel);
    }
    return new Successor.Chunked(manifest(lease.version().id(), buffer.length), lease);
  }

  /** Whatever became of a chunk, the object that readers see has not changed. */
  private ColonnadeException notApplied(ColonnadeException cause) {
    return new ColonnadeException(
        "An upload to %s failed after %s bytes, and the object was left as it was. The cause: %s"
            .formatted(store.name(), size, cause.getMessage()),
        cause);
  }

  private Chunk counted(byte[] bytes, int length) {
    digest.update(bytes, 0, length);
    size += length;
    return new Chunk(bytes, 0, length);
  }

  private Manifest manifest(UUID version, int chunkSize) {
    String etag = HexFormat.of().formatHex(digest.digest());
    Instant now = Instant.ofEpochMilli(System.currentTimeMillis());
    return new Manifest(
        new ObjectInfo(name, size, options.contentType, etag, now, options.metadata),
        version,
        chunkSize,
        List.of());
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every JDK has SHA-256", e);
    }
  }
}
