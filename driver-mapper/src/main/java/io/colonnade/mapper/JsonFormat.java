package io.colonnade.mapper;

import java.io.IOException;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes {@link Json} properties, for a library other than Jackson 2. It must be
 * thread-safe.
 */
public interface JsonFormat {
  /** The JSON of a value whose declared type is given. */
  String write(Object value, Type type) throws IOException;

  /** The value of the given type that the JSON describes. */
  @Nullable Object read(String json, Type type) throws IOException;
}
