package io.colonnade.driver.objects;

import static java.util.Objects.requireNonNull;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a put or a delete demands of the object that it replaces, which is null if there is none.
 */
record Condition(String expected, Predicate<@Nullable Manifest> test) {
  static final Condition NONE = new Condition("anything", current -> true);
  static final Condition ABSENT = new Condition("no object", current -> current == null);

  static Condition matches(String etag) {
    requireNonNull(etag, "etag");
    return new Condition(
        "an object with the given ETag",
        current -> current != null && current.info().etag().equals(etag));
  }

  boolean holdsFor(@Nullable Manifest current) {
    return test.test(current);
  }
}
