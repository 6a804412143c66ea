package io.colonnade.driver.objects;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * One version of an object. Its streams give exactly that version's bytes, even if the object is
 * replaced or deleted meanwhile, or else throw an {@link java.io.IOException}: they never end
 * early. A replaced version stays readable for the store's grace period.
 */
public final class StoredObject {
  private final Store store;
  private final Manifest manifest;
  private final @Nullable Chunk smallContent;

  StoredObject(Store store, Manifest manifest, @Nullable Chunk smallContent) {
    this.store = store;
    this.manifest = manifest;
    this.smallContent = smallContent;
  }

  /** Its size, content type, ETag and metadata. */
  public ObjectInfo info() {
    return manifest.info();
  }

  /** Streams the whole content, holding about 2 MiB at most. */
  public InputStream open() {
    return open(0, info().size());
  }

  /**
   * Streams {@code length} bytes from {@code offset} on, or as many as there are. Only the chunks
   * that hold them are read.
   *
   * @throws IllegalArgumentException if either is negative, or the offset is past the end
   */
  public InputStream open(long offset, long length) {
    long size = info().size();
    if (offset < 0 || offset > size || length < 0) {
      throw new IllegalArgumentException(
          "Cannot read %s bytes from offset %s of an object of %s bytes."
              .formatted(length, offset, size));
    }
    long count = Math.min(length, size - offset);
    return smallContent == null
        ? new ChunkStream(store, manifest, offset, offset + count)
        : new ByteArrayInputStream(
            smallContent.bytes(), smallContent.offset() + (int) offset, (int) count);
  }
}
