package io.colonnade.cli.value;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.colonnade.node.internal.cql.value.NativeText;
import io.colonnade.node.internal.cql.value.Numbers;
import io.colonnade.node.internal.cql.value.Values;
import io.colonnade.protocol.types.CollectionType;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.CustomType;
import io.colonnade.protocol.types.FieldsType;
import io.colonnade.protocol.types.MapType;
import io.colonnade.protocol.types.NativeType;
import io.colonnade.protocol.types.UserType;
import io.colonnade.protocol.types.VectorType;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes values so that {@link ValueParser} reads the same ones back. CQL's own JSON would not do:
 * it turns NaN into null, and changes the scale of decimals.
 */
public final class ValueFormatter {
  /** A value of no bytes, which CQL allows even for a number and keeps apart from null. */
  static final String NO_BYTES = "0x";

  private static final JsonFactory JSON = new JsonFactory();

  private ValueFormatter() {}

  public static boolean isText(CqlType type) {
    return type == NativeType.TEXT || type == NativeType.ASCII;
  }

  public static boolean isNumber(CqlType type) {
    return type instanceof NativeType simple && Numbers.TYPES.contains(simple);
  }

  /** Text as it is, other simple values as CQL writes them, and values with parts as JSON. */
  public static String text(CqlType type, byte[] value) {
    if (value.length == 0) {
      return isText(type) ? "" : NO_BYTES;
    }
    if (type instanceof NativeType simple) {
      return simpleText(simple, value);
    }
    if (type instanceof CustomType) {
      return simpleText(NativeType.BLOB, value);
    }
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(text)) {
      write(json, type, value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static String simpleText(NativeType type, byte[] value) {
    return switch (type) {
      case TIMESTAMP -> Instant.ofEpochMilli(Values.asLong(value)).toString();
      case INET -> NetUtil.bytesToIpAddress(value);
      case DURATION -> {
        String text = NativeText.format(type, value);
        yield text.isEmpty() ? "0s" : text;
      }
      default -> NativeText.format(type, value);
    };
  }

  /** Writes a value as JSON. A map's keys are their {@link #text}. */
  public static void write(JsonGenerator json, CqlType type, byte @Nullable [] value)
      throws IOException {
    if (value == null) {
      json.writeNull();
    } else if (value.length == 0 || type instanceof NativeType || type instanceof CustomType) {
      writeSimple(json, type, text(type, value));
    } else if (type instanceof MapType map) {
      writeMap(json, map, map.split(value));
    } else if (type instanceof CollectionType collection) {
      writeArray(json, collection.partType(0), collection.split(value));
    } else if (type instanceof VectorType vector) {
      writeArray(json, vector.element(), vector.split(value));
    } else {
      writeFields(json, (FieldsType) type, value);
    }
  }

  private static void writeSimple(JsonGenerator json, CqlType type, String text)
      throws IOException {
    // NaN, the infinities and the value of no bytes are no JSON numbers, and end in a letter.
    if (isNumber(type) && Character.isDigit(text.charAt(text.length() - 1))) {
      json.writeNumber(text);
    } else if (type == NativeType.BOOLEAN && !text.equals(NO_BYTES)) {
      json.writeBoolean(Boolean.parseBoolean(text));
    } else {
      json.writeString(text);
    }
  }

  private static void writeMap(JsonGenerator json, MapType type, List<byte[]> parts)
      throws IOException {
    json.writeStartObject();
    for (int i = 0; i < parts.size(); i += 2) {
      json.writeFieldName(text(type.key(), parts.get(i)));
      write(json, type.value(), parts.get(i + 1));
    }
    json.writeEndObject();
  }

  private static void writeArray(JsonGenerator json, CqlType element, List<byte[]> values)
      throws IOException {
    json.writeStartArray();
    for (byte[] value : values) {
      write(json, element, value);
    }
    json.writeEndArray();
  }

  private static void writeFields(JsonGenerator json, FieldsType type, byte[] value)
      throws IOException {
    byte[] @Nullable [] fields = type.split(value);
    if (type instanceof UserType user) {
      writeObject(json, user.fieldNames(), user.fieldTypes(), fields);
      return;
    }
    json.writeStartArray();
    for (int i = 0; i < fields.length; i++) {
      write(json, type.fieldTypes().get(i), fields[i]);
    }
    json.writeEndArray();
  }

  /** Writes a row, or a value of a user type. */
  public static void writeObject(
      JsonGenerator json, List<String> names, List<CqlType> types, byte[] @Nullable [] values)
      throws IOException {
    json.writeStartObject();
    for (int i = 0; i < values.length; i++) {
      json.writeFieldName(names.get(i));
      write(json, types.get(i), values[i]);
    }
    json.writeEndObject();
  }
}
