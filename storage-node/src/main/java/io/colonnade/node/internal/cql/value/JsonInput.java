package io.colonnade.node.internal.cql.value;

import static io.colonnade.protocol.error.CqlException.invalid;
import static io.colonnade.protocol.types.NativeType.BOOLEAN;
import static io.colonnade.protocol.types.NativeType.DECIMAL;
import static io.colonnade.protocol.types.NativeType.TIMESTAMP;
import static io.colonnade.protocol.types.NativeType.VARINT;

import io.colonnade.node.internal.cql.value.JsonTree.Numeral;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.types.CollectionType;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.MapType;
import io.colonnade.protocol.types.NativeType;
import io.colonnade.protocol.types.TupleType;
import io.colonnade.protocol.types.UserType;
import io.colonnade.protocol.types.VectorType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads values from JSON. Any value may also be given as a string that holds its text or JSON. */
public final class JsonInput {
  private JsonInput() {}

  /**
   * Reads one value.
   *
   * @throws CqlException an invalid request, if the text is not JSON or does not suit the type
   */
  public static byte @Nullable [] read(CqlType type, String json) {
    return nullable(type, JsonTree.parse(json));
  }

  /**
   * Reads an object whose members are named as in CQL: folded to lower case, unless they carry
   * double quotes of their own. Members that the text leaves out are absent from the result.
   *
   * @param types gives the type of a member, or null if there is no such member
   */
  public static Map<String, byte @Nullable []> readObject(
      String json, Function<String, @Nullable CqlType> types) {
    if (!(JsonTree.parse(json) instanceof Map<?, ?> object)) {
      throw invalid("Expected a JSON object with a member for each column");
    }
    return members(object, types);
  }

  private static Map<String, byte @Nullable []> members(
      Map<?, ?> object, Function<String, @Nullable CqlType> types) {
    Map<String, byte @Nullable []> values = new HashMap<>();
    object.forEach(
        (key, json) -> {
          String name = fold((String) key);
          CqlType type = types.apply(name);
          if (type == null) {
            throw invalid("The JSON names " + key + ", but there is no such column or field");
          }
          try {
            values.put(name, nullable(type, json));
          } catch (CqlException e) {
            throw invalid("In JSON member " + key + ": " + e.getMessage());
          }
        });
    return values;
  }

  private static String fold(String key) {
    return key.length() > 1 && key.startsWith("\"") && key.endsWith("\"")
        ? key.substring(1, key.length() - 1)
        : key.toLowerCase(Locale.ROOT);
  }

  private static byte @Nullable [] nullable(CqlType type, @Nullable Object json) {
    return json == null ? null : value(type, json);
  }

  private static byte[] value(CqlType type, @Nullable Object json) {
    if (json == null) {
      throw invalid("A collection or vector cannot hold null");
    }
    if (type instanceof NativeType simple) {
      return NativeText.parse(simple, text(simple, json));
    }
    Object content = json instanceof String text ? JsonTree.parse(text) : json;
    if (content instanceof Map<?, ?> object && type instanceof MapType map) {
      return map(map, object);
    }
    if (content instanceof Map<?, ?> object && type instanceof UserType user) {
      return user(user, object);
    }
    if (content instanceof List<?> array && !(type instanceof MapType)) {
      return array(type, array);
    }
    throw mismatch(type);
  }

  private static String text(NativeType type, Object json) {
    if (json instanceof String text) {
      return text;
    }
    if (json instanceof Boolean && type == BOOLEAN) {
      return json.toString();
    }
    if (json instanceof Numeral number && type == DECIMAL && !number.whole()) {
      // Cassandra reads it through a double. Take the scale that gives, but never lose digits.
      return Objects.toString(Numbers.asExactDouble(number.text()), number.text());
    }
    if (json instanceof Numeral number && Numbers.TYPES.contains(type)) {
      return number.text();
    }
    if (json instanceof Numeral number && type == TIMESTAMP && number.whole()) {
      if (NativeText.parse(VARINT, number.text()).length <= Integer.BYTES) {
        throw invalid(
            "A timestamp this close to 1970 must be a string, since Cassandra refuses it as a number");
      }
      return number.text();
    }
    throw mismatch(type);
  }

  private static byte[] map(MapType type, Map<?, ?> object) {
    List<byte[]> parts = new ArrayList<>();
    object.forEach(
        (key, json) -> {
          parts.add(value(type.key(), key));
          parts.add(value(type.value(), json));
        });
    return Composites.collect(type, parts);
  }

  private static byte[] user(UserType type, Map<?, ?> object) {
    List<String> names = type.fieldNames();
    Map<String, byte @Nullable []> fields =
        members(
            object,
            name -> names.contains(name) ? type.fieldTypes().get(names.indexOf(name)) : null);
    return type.join(names.stream().map(fields::get).toArray(byte[][]::new));
  }

  private static byte[] array(CqlType type, List<?> array) {
    if (type instanceof TupleType tuple && array.size() == tuple.fieldTypes().size()) {
      byte[] @Nullable [] fields = new byte[array.size()][];
      Arrays.setAll(fields, i -> nullable(tuple.fieldTypes().get(i), array.get(i)));
      return tuple.join(fields);
    }
    if (type instanceof CollectionType collection) {
      return Composites.collect(collection, elements(collection.partType(0), array));
    }
    if (type instanceof VectorType vector) {
      return vector.join(elements(vector.element(), array));
    }
    throw mismatch(type);
  }

  private static List<byte[]> elements(CqlType type, List<?> array) {
    return array.stream().map(json -> value(type, json)).toList();
  }

  private static CqlException mismatch(CqlType type) {
    return invalid("The JSON value does not suit the type " + type);
  }
}
