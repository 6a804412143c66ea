package io.colonnade.spring;

import io.colonnade.mapper.JsonFormat;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** JSON through Jackson 3, whose failures are unchecked. */
record Jackson3Format(JsonMapper mapper) implements JsonFormat {
  @Override
  public String write(Object value, Type type) {
    // As in Jackson 2, a container needs its declared type, and any other value is better off
    // without.
    return value instanceof Collection<?> || value instanceof Map<?, ?>
        ? mapper.writerFor(mapper.constructType(type)).writeValueAsString(value)
        : mapper.writeValueAsString(value);
  }

  @Override
  public @Nullable Object read(String json, Type type) {
    return mapper.readValue(json, mapper.constructType(type));
  }
}
