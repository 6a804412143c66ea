package io.colonnade.node.internal.cql.function;

import static io.colonnade.protocol.error.CqlException.invalid;
import static io.colonnade.protocol.types.NativeType.ASCII;
import static io.colonnade.protocol.types.NativeType.BLOB;
import static io.colonnade.protocol.types.NativeType.DATE;
import static io.colonnade.protocol.types.NativeType.DECIMAL;
import static io.colonnade.protocol.types.NativeType.DURATION;
import static io.colonnade.protocol.types.NativeType.INET;
import static io.colonnade.protocol.types.NativeType.INT;
import static io.colonnade.protocol.types.NativeType.TEXT;
import static io.colonnade.protocol.types.NativeType.TIMEUUID;
import static io.colonnade.protocol.types.NativeType.VARINT;

import io.colonnade.node.internal.cql.parse.Syntax;
import io.colonnade.node.internal.cql.value.Numbers;
import io.colonnade.node.internal.cql.value.Times;
import io.colonnade.node.internal.cql.value.Values;
import io.colonnade.protocol.types.CollectionType;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.DurationValue;
import io.colonnade.protocol.types.FieldsType;
import io.colonnade.protocol.types.NativeType;
import io.colonnade.protocol.types.VectorType;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions that hide all or part of a value. */
final class Masks {
  private static final int MAX_DEFAULT_BYTES = 1 << 20;

  private Masks() {}

  static Signature resolve(Call call) {
    return switch (call.name()) {
      case "mask_replace" -> replace(call);
      case "mask_hash" -> hash(call);
      case "mask_inner", "mask_outer" -> partial(call);
      default -> constant(call);
    };
  }

  private static Signature constant(Call call) {
    call.requireArguments(1, 1);
    CqlType type = call.typeOf(0);
    byte[] mask = call.name().equals("mask_null") ? null : blank(type);
    return Signature.scalar(call.name(), List.of(type), type, (args, generator) -> mask);
  }

  private static Signature replace(Call call) {
    call.requireArguments(2, 2);
    CqlType type = call.typeOf(0, call.wanted());
    return Signature.scalar(call.name(), List.of(type, type), type, (args, generator) -> args[1]);
  }

  private static Signature hash(Call call) {
    call.requireArguments(1, 2);
    List<CqlType> parameters = List.of(call.typeOf(0), TEXT).subList(0, call.arguments().size());
    return Signature.scalar(
        call.name(),
        parameters,
        BLOB,
        (args, generator) -> {
          MessageDigest digest = digest(text(args, 1, "SHA-256"));
          return args[0] == null ? null : digest.digest(args[0]);
        });
  }

  private static MessageDigest digest(String algorithm) {
    try {
      return MessageDigest.getInstance(algorithm);
    } catch (NoSuchAlgorithmException e) {
      throw invalid("Unknown hash algorithm " + Syntax.abbreviate(algorithm));
    }
  }

  private static Signature partial(Call call) {
    call.requireArguments(3, 4);
    CqlType type = call.typeOf(0, TEXT);
    if (type != TEXT && type != ASCII) {
      throw call.wrongType(0, "a string");
    }
    boolean inner = call.name().equals("mask_inner");
    List<CqlType> parameters = List.of(type, INT, INT, TEXT).subList(0, call.arguments().size());
    return Signature.scalar(
        call.name(), parameters, type, (args, generator) -> cover(type, args, inner));
  }

  private static byte @Nullable [] cover(
      CqlType type, byte[] @Nullable [] arguments, boolean inner) {
    String padding = text(arguments, 3, "*");
    if (padding.length() != 1) {
      throw invalid("A mask's padding is one character, not " + padding.length());
    }
    if (arguments[0] == null) {
      return null;
    }
    char[] characters = Values.asText(arguments[0]).toCharArray();
    long first = count(arguments[1]);
    long end = characters.length - count(arguments[2]);
    for (int i = 0; i < characters.length; i++) {
      if (inner == (i >= first && i < end)) {
        characters[i] = padding.charAt(0);
      }
    }
    byte[] masked = Values.ofText(new String(characters));
    type.validate(masked);
    return masked;
  }

  private static long count(byte @Nullable [] value) {
    return value == null || value.length == 0 ? 0 : Values.asInt(value);
  }

  private static String text(byte[] @Nullable [] arguments, int index, String fallback) {
    byte[] value = index < arguments.length ? arguments[index] : null;
    return value == null ? fallback : Values.asText(value);
  }

  private static byte[] blank(CqlType type) {
    if (type instanceof CollectionType collection) {
      return collection.join(List.of());
    }
    if (type instanceof FieldsType fields) {
      return fields.join(fields.fieldTypes().stream().map(Masks::blank).toArray(byte[][]::new));
    }
    if (type instanceof VectorType vector) {
      byte[] element = blank(vector.element());
      if ((element.length + 1L) * vector.dimension() > MAX_DEFAULT_BYTES) {
        throw invalid("The default mask of a " + type + " would be over 1 MiB");
      }
      return vector.join(Collections.nCopies(vector.dimension(), element));
    }
    NativeType simple = (NativeType) type;
    return switch (simple) {
      case ASCII, TEXT -> Values.ofText("****");
      case BLOB -> Values.EMPTY;
      case DATE -> Times.fromMillis(DATE, 0);
      case TIMEUUID -> Times.minTimeUuid(0);
      case INET -> new byte[4];
      case DURATION -> new DurationValue(0, 0, 0).encode();
      case VARINT, DECIMAL -> Numbers.encode(simple, 0);
      default -> new byte[simple.width()];
    };
  }
}
