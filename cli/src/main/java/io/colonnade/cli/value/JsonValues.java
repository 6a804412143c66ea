package io.colonnade.cli.value;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.colonnade.node.internal.cql.value.Composites;
import io.colonnade.node.internal.cql.value.Numbers;
import io.colonnade.protocol.types.CollectionType;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.MapType;
import io.colonnade.protocol.types.TupleType;
import io.colonnade.protocol.types.UserType;
import io.colonnade.protocol.types.VectorType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads values from JSON, token by token, so that a number keeps the digits that it was written
 * with. Any value may also be a string that holds its text.
 */
public final class JsonValues {
  /** Reads from a parser that stands on the first token of what it reads. */
  public interface Reader<T> {
    T read(JsonParser json) throws IOException;
  }

  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          // Python writes NaN and Infinity bare.
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .maxNumberLength(Numbers.MAX_DIGITS)
                  .build())
          .build();

  private final ValueParser strings;
  private final ValueParser literals;

  public JsonValues(ValueParser parser) {
    this.strings = parser;
    this.literals = new ValueParser(NumberReader.LIKELY_POINT, parser.times(), parser.exact());
  }

  /** Reads a text that is one JSON value and nothing more. */
  public static <T> T readWhole(String text, Reader<T> reader) {
    try (JsonParser json = JSON.createParser(text)) {
      json.nextToken();
      T value = reader.read(json);
      if (json.nextToken() != null) {
        throw new BadValueException("more text follows the JSON value");
      }
      return value;
    } catch (JsonProcessingException e) {
      String place =
          e.getLocation() == null ? "" : " at character " + e.getLocation().getColumnNr();
      // Jackson goes on to advise its own settings, which our user cannot change.
      String problem = e.getOriginalMessage().replaceFirst("(?s): (enable|maybe) .*", "");
      throw new BadValueException("not valid JSON" + place + ": " + problem);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  byte[] parse(CqlType type, String text) {
    return readWhole(text, json -> present(read(json, type)));
  }

  /** Reads the value whose first token is the current one. */
  public byte @Nullable [] read(JsonParser json, CqlType type) throws IOException {
    return switch (json.currentToken()) {
      case VALUE_NULL -> null;
      case VALUE_STRING -> strings.parse(type, json.getText());
      case START_OBJECT -> object(json, type);
      case START_ARRAY -> array(json, type);
      default -> {
        if (!type.children().isEmpty()) {
          throw mismatch(json.getText(), type);
        }
        yield literals.parse(type, json.getText());
      }
    };
  }

  private byte[] object(JsonParser json, CqlType type) throws IOException {
    if (type instanceof MapType map) {
      List<byte[]> parts = new ArrayList<>();
      while (json.nextToken() != JsonToken.END_OBJECT) {
        parts.add(present(literals.forKeys().parse(map.key(), json.currentName())));
        json.nextToken();
        parts.add(present(read(json, map.value())));
      }
      return Composites.collect(map, parts);
    }
    if (type instanceof UserType user) {
      byte[] @Nullable [] fields = new byte[user.fieldNames().size()][];
      while (json.nextToken() != JsonToken.END_OBJECT) {
        int field = user.fieldNames().indexOf(json.currentName());
        if (field < 0) {
          throw BadValueException.of(
              json.currentName(), "is none of the fields " + user.fieldNames());
        }
        json.nextToken();
        fields[field] = read(json, user.fieldTypes().get(field));
      }
      return user.join(fields);
    }
    throw mismatch("a JSON object", type);
  }

  private byte[] array(JsonParser json, CqlType type) throws IOException {
    if (type instanceof TupleType tuple) {
      return tuple(json, tuple);
    }
    if (type instanceof VectorType vector) {
      List<byte[]> elements = elements(json, vector.element());
      if (elements.size() != vector.dimension()) {
        throw mismatch("an array of " + elements.size(), type);
      }
      return vector.join(elements);
    }
    if (type instanceof CollectionType collection && !(type instanceof MapType)) {
      return Composites.collect(collection, elements(json, collection.partType(0)));
    }
    throw mismatch("a JSON array", type);
  }

  private byte[] tuple(JsonParser json, TupleType type) throws IOException {
    byte[] @Nullable [] fields = new byte[type.fieldTypes().size()][];
    for (int i = 0; i < fields.length; i++) {
      if (json.nextToken() == JsonToken.END_ARRAY) {
        throw mismatch("an array of " + i, type);
      }
      fields[i] = read(json, type.fieldTypes().get(i));
    }
    if (json.nextToken() != JsonToken.END_ARRAY) {
      throw mismatch("an array of more than " + fields.length, type);
    }
    return type.join(fields);
  }

  private List<byte[]> elements(JsonParser json, CqlType type) throws IOException {
    List<byte[]> elements = new ArrayList<>();
    while (json.nextToken() != JsonToken.END_ARRAY) {
      elements.add(present(read(json, type)));
    }
    return elements;
  }

  private static byte[] present(byte @Nullable [] value) {
    if (value == null) {
      throw new BadValueException("a collection or a vector cannot hold null");
    }
    return value;
  }

  private static BadValueException mismatch(String found, CqlType type) {
    return new BadValueException(found + " is not a " + type);
  }
}
