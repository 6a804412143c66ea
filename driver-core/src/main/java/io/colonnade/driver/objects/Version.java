package io.colonnade.driver.objects;

import java.util.UUID;

/**
 * The record of one chunked upload, kept in its object's partition from before the first chunk is
 * written until the last is deleted.
 *
 * @param maxChunks no chunk with this index or a higher one has been written
 * @param timestamp the write timestamp of all its chunks
 */
record Version(String name, UUID id, int maxChunks, long timestamp) {
  /** It only moves forward, and each step is a conditional write. */
  enum State {
    UPLOADING,
    PUBLISHED,
    /** It can never be published or read again, and its chunks are being deleted. */
    ABANDONED
  }

  Version withMaxChunks(int count) {
    return new Version(name, id, count, timestamp);
  }
}
