package io.colonnade.node.internal.cql.value;

import static io.colonnade.protocol.error.CqlException.invalid;
import static io.colonnade.protocol.types.NativeType.BLOB;
import static io.colonnade.protocol.types.NativeType.BOOLEAN;
import static io.colonnade.protocol.types.NativeType.TIMESTAMP;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.colonnade.protocol.types.CollectionType;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.MapType;
import io.colonnade.protocol.types.NativeType;
import io.colonnade.protocol.types.TupleType;
import io.colonnade.protocol.types.UserType;
import io.colonnade.protocol.types.VectorType;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Writes values as the JSON that Cassandra gives, down to its spacing. */
public final class JsonOutput {
  /** Each level of maps within map keys escapes all the quotes inside it again. */
  private static final int MAX_CHARACTERS = 64 << 20;

  private final StringBuilder out = new StringBuilder();

  private JsonOutput() {}

  public static String of(CqlType type, byte @Nullable [] value) {
    JsonOutput json = new JsonOutput();
    json.value(type, value);
    return json.out.toString();
  }

  /** An object with these members: a row, or a value of a user type. */
  public static String object(List<String> names, List<CqlType> types, byte[] @Nullable [] values) {
    JsonOutput json = new JsonOutput();
    json.members(names, types, values);
    return json.out.toString();
  }

  private void value(CqlType type, byte @Nullable [] value) {
    if (value == null) {
      out.append("null");
    } else if (type instanceof NativeType simple) {
      simple(simple, value);
    } else if (type instanceof MapType map) {
      map(map, map.split(value));
    } else if (type instanceof CollectionType collection) {
      array(collection::partType, Composites.nullableElements(value));
    } else if (type instanceof VectorType vector) {
      array(i -> vector.element(), vector.split(value).toArray(byte[][]::new));
    } else if (type instanceof TupleType tuple) {
      array(tuple.fieldTypes()::get, tuple.split(value));
    } else if (type instanceof UserType user) {
      members(user.fieldNames(), user.fieldTypes(), user.split(value));
    } else {
      simple(BLOB, value);
    }
  }

  private void simple(NativeType type, byte[] value) {
    String text = NativeText.format(type, value);
    if (type == TIMESTAMP) {
      string(text.replace('T', ' '));
    } else if (type == BOOLEAN) {
      out.append(text.equals("true"));
    } else if (text.isEmpty() || !Numbers.TYPES.contains(type)) {
      string(text);
    } else {
      out.append(text.equals("NaN") || text.endsWith("Infinity") ? "null" : text);
    }
  }

  private void array(IntFunction<CqlType> types, byte[] @Nullable [] elements) {
    out.append('[');
    for (int i = 0; i < elements.length; i++) {
      separate(i);
      value(types.apply(i), elements[i]);
    }
    out.append(']');
  }

  /** JSON has only strings for keys, so any other key is written as a string of its own JSON. */
  private void map(MapType type, List<byte[]> parts) {
    out.append('{');
    for (int i = 0; i < parts.size(); i += 2) {
      separate(i);
      String key = of(type.key(), parts.get(i));
      if (key.startsWith("\"")) {
        out.append(key);
      } else {
        string(key);
      }
      out.append(": ");
      value(type.value(), parts.get(i + 1));
    }
    out.append('}');
  }

  private void members(List<String> names, List<CqlType> types, byte[] @Nullable [] values) {
    out.append('{');
    for (int i = 0; i < names.size(); i++) {
      separate(i);
      String name = names.get(i);
      string(name.equals(name.toLowerCase(Locale.ROOT)) ? name : '"' + name + '"');
      out.append(": ");
      value(types.get(i), values[i]);
    }
    out.append('}');
  }

  private void separate(int index) {
    if (index > 0) {
      out.append(", ");
    }
  }

  private void string(String text) {
    if (out.length() + (long) text.length() > MAX_CHARACTERS) {
      throw invalid("The JSON is over " + (MAX_CHARACTERS >> 20) + " MiB");
    }
    out.append('"');
    JsonStringEncoder.getInstance().quoteAsString(text, out);
    out.append('"');
  }
}
