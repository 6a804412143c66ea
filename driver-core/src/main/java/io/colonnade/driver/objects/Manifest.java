package io.colonnade.driver.objects;

import java.util.UUID;

/**
 * The row that says which version of an object is the current one.
 *
 * @param version fresh for each put, and the key of its chunks
 * @param chunkSize the bytes in each chunk but the last, or 0 if the content is in the manifest
 */
record Manifest(ObjectInfo info, UUID version, int chunkSize) {
  boolean isChunked() {
    return chunkSize > 0;
  }
}
