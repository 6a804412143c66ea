package io.colonnade.driver.objects;

import java.time.Instant;
import java.util.Map;

/**
 * What is known of an object without reading its content.
 *
 * @param size in bytes
 * @param etag the SHA-256 of the content, in lower-case hexadecimal and without quotes
 * @param lastModified when it was put, by the writer's clock
 * @param metadata what the writer gave to {@link PutOptions#metadata(Map)}
 */
public record ObjectInfo(
    String name,
    long size,
    String contentType,
    String etag,
    Instant lastModified,
    Map<String, String> metadata) {
  /** Copies the metadata. */
  public ObjectInfo {
    metadata = Map.copyOf(metadata);
  }
}
