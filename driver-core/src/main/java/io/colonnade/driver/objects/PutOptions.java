package io.colonnade.driver.objects;

import static java.util.Objects.requireNonNull;

import java.util.Map;

/** What is stored beside an object's content, and on what condition. It is immutable. */
public final class PutOptions {
  private static final int MAX_CHARS = 16_384;

  final String contentType;
  final Map<String, String> metadata;
  final Condition condition;

  private PutOptions(String contentType, Map<String, String> metadata, Condition condition) {
    this.contentType = requireNonNull(contentType, "contentType");
    this.metadata = Map.copyOf(metadata);
    this.condition = condition;
    long chars = contentType.length();
    for (Map.Entry<String, String> entry : this.metadata.entrySet()) {
      chars += entry.getKey().length() + entry.getValue().length();
    }
    if (chars > MAX_CHARS) {
      throw new IllegalArgumentException(
          "An object's content type and metadata may have %s characters in all, but have %s."
              .formatted(MAX_CHARS, chars));
    }
  }

  /** An unconditional put with no metadata. */
  public static PutOptions of(String contentType) {
    return new PutOptions(contentType, Map.of(), Condition.NONE);
  }

  /** Sets the user's own metadata: up to 16,384 characters, with the content type. */
  public PutOptions metadata(Map<String, String> entries) {
    return new PutOptions(contentType, entries, condition);
  }

  /** Puts only if no object has the name. */
  public PutOptions ifAbsent() {
    return new PutOptions(contentType, metadata, Condition.ABSENT);
  }

  /** Puts only in place of an object that has this {@link ObjectInfo#etag}. */
  public PutOptions ifMatch(String etag) {
    return new PutOptions(contentType, metadata, Condition.matches(etag));
  }
}
