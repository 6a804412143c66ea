package io.colonnade.mapper.internal.model;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.colonnade.mapper.JsonFormat;
import java.io.IOException;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * JSON through Jackson 2. It is a class of its own so that Jackson is loaded only when it is used.
 */
public record JacksonFormat(ObjectMapper mapper) implements JsonFormat {
  /** Uses the application's mapper as it is. */
  public static JsonFormat of(ObjectMapper mapper) {
    return new JacksonFormat(mapper);
  }

  /** Writes times as ISO-8601, and skips the fields that another version of a class has added. */
  static JsonFormat standard() {
    return new JacksonFormat(
        JsonMapper.builder()
            .addModules(new JavaTimeModule(), new Jdk8Module())
            .disable(
                SerializationFeature.WRITE_DATES_AS_TIMESTAMPS,
                SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
            .enable(SerializationFeature.WRITE_DATES_WITH_ZONE_ID)
            .disable(
                DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
                DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build());
  }

  @Override
  public String write(Object value, Type type) throws IOException {
    // Only a container needs its declared type, to keep the type ids of its elements. For any other
    // value that type would hide the fields of a subclass.
    return value instanceof Collection<?> || value instanceof Map<?, ?>
        ? mapper.writerFor(mapper.constructType(type)).writeValueAsString(value)
        : mapper.writeValueAsString(value);
  }

  @Override
  public @Nullable Object read(String json, Type type) throws IOException {
    return mapper.readValue(json, mapper.constructType(type));
  }
}
