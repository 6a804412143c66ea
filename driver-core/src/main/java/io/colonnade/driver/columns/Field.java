package io.colonnade.driver.columns;

import static java.util.Objects.requireNonNull;

import io.colonnade.driver.CodecException;
import io.colonnade.driver.internal.codec.CellCodec;
import io.colonnade.driver.internal.codec.Codecs;
import io.colonnade.driver.internal.lane.RowPage;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.NativeType;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;

/**
 * The key, a name or the value of a family, with its conversion to bytes.
 *
 * @param role how messages call it, such as "row key of shop.notes"
 */
record Field<T>(String role, Class<T> javaType, CqlType type, CellCodec<T> codec) {
  private static final int NANOS_PER_MILLI = 1_000_000;

  static <T> Field<T> of(Codecs codecs, String role, Class<T> javaType) {
    CqlType type = codecs.defaultType(javaType);
    if (type == null) {
      throw new CodecException(
          "The %s cannot be a %s, which has no CQL type. Give the session a Codec for it."
              .formatted(role, javaType.getName()));
    }
    return new Field<>(role, javaType, type, codecs.find(type, javaType));
  }

  byte[] encode(T value) {
    if (value == null) {
      throw new NullPointerException("The " + role + " cannot be null.");
    }
    try {
      return codec.encode(value);
    } catch (CodecException e) {
      throw new CodecException("Cannot write the " + role + ": " + e.getMessage(), e);
    }
  }

  /** Encodes a key or a name, which must not lose digits: two of them would become one. */
  byte[] encodeExactly(T value) {
    if (losesDigits(value)) {
      throw new CodecException(
          "The %s is stored in whole milliseconds, but was given a finer time. Cut it with truncatedTo(ChronoUnit.MILLIS), or use a Long or a UUID."
              .formatted(role));
    }
    return encode(value);
  }

  boolean losesDigits(T value) {
    return type == NativeType.TIMESTAMP
        && value instanceof TemporalAccessor time
        && time.get(ChronoField.NANO_OF_SECOND) % NANOS_PER_MILLI != 0;
  }

  T read(RowPage page, int row, int column) {
    return requireNonNull(page.get(row, column, codec), role);
  }

  /** Whether a column of an existing table holds the same bytes as this field. */
  boolean fits(CqlType found) {
    return found.freeze().equals(type)
        || (type == NativeType.TEXT && found == NativeType.ASCII)
        || (type == NativeType.UUID && found == NativeType.TIMEUUID);
  }
}
