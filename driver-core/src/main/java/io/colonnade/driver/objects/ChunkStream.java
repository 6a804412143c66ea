package io.colonnade.driver.objects;

import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.ConsistencyLevel;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;

/** Reads a range of a chunked object, a few chunks ahead. It hands out only checked bytes. */
final class ChunkStream extends InputStream {
  private static final int MAX_CHUNKS_AHEAD = 8;

  private final Store store;
  private final Manifest manifest;
  private final long end;
  private final Queue<InFlight<Optional<Chunk>>> ahead = new ArrayDeque<>();
  private long position;
  private Chunk chunk = new Chunk(new byte[0], 0, 0);
  private long chunkStart;
  private boolean closed;

  ChunkStream(Store store, Manifest manifest, long start, long end) {
    this.store = store;
    this.manifest = manifest;
    this.position = start;
    this.end = end;
  }

  @Override
  public int read() throws IOException {
    return fill() ? chunk.bytes()[take(1)] & 0xFF : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, into.length);
    if (length == 0) {
      return 0;
    }
    if (!fill()) {
      return -1;
    }
    int count = Math.min(length, available());
    System.arraycopy(chunk.bytes(), take(count), into, offset, count);
    return count;
  }

  @Override
  public long skip(long count) {
    long skipped = Math.max(0, Math.min(count, end - position));
    if (skipped > available()) {
      forgetChunksAhead();
    }
    position += skipped;
    return skipped;
  }

  @Override
  public int available() {
    return (int) Math.max(0, Math.min(end, chunkStart + chunk.length()) - position);
  }

  @Override
  public void close() {
    closed = true;
    forgetChunksAhead();
  }

  /** Moves on, and returns where the bytes that were passed start in the chunk's array. */
  private int take(int count) {
    int offset = chunk.offset() + (int) (position - chunkStart);
    position += count;
    return offset;
  }

  /** Makes sure that a byte is available, unless the range has ended. */
  private boolean fill() throws IOException {
    if (closed) {
      throw new IOException("The stream is closed.");
    }
    if (position < end && available() == 0) {
      int index = indexAt(position);
      try {
        chunk = fetch(index);
      } catch (ColonnadeException e) {
        // A caller that reads again must be given this chunk, and not the one after it.
        forgetChunksAhead();
        throw new IOException(e.getMessage(), e);
      }
      chunkStart = (long) index * manifest.chunkSize();
    }
    return position < end;
  }

  private Chunk fetch(int index) {
    int last = Math.min(indexAt(end - 1), index + MAX_CHUNKS_AHEAD - 1);
    for (int next = index + ahead.size(); next <= last; next++) {
      ahead.add(store.chunks().read(manifest, next, store.options()));
    }
    return ahead
        .remove()
        .await()
        // The manifest may have come from a replica that is ahead of the one that was asked.
        .or(
            () ->
                store
                    .chunks()
                    .read(manifest, index, store.options().with(ConsistencyLevel.QUORUM))
                    .await())
        .orElseThrow(
            () ->
                new ColonnadeException(
                    "Chunk %s of an object in %s is missing or damaged. If the object was replaced or deleted more than a grace period ago, get it again."
                        .formatted(index, store.name())));
  }

  private int indexAt(long offset) {
    return (int) (offset / manifest.chunkSize());
  }

  private void forgetChunksAhead() {
    ahead.forEach(InFlight::cancel);
    ahead.clear();
  }
}
