package io.colonnade.driver.internal.codec;

import io.colonnade.driver.CodecException;
import io.colonnade.driver.CqlDuration;
import io.colonnade.protocol.types.NativeType;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The Java classes that a native type converts to besides its usual one. No conversion uses the
 * JVM's zone.
 */
final class Conversions {
  private static final CellCodec<byte[]> BYTE_ARRAY =
      new CellCodec<>() {
        @Override
        public void write(byte[] value, ValueBuffer out) {
          out.putBytes(value);
        }

        @Override
        public byte[] read(byte[] bytes, int offset, int length) {
          return Arrays.copyOfRange(bytes, offset, offset + length);
        }
      };

  /** In order of preference, where two types have one usual class. */
  private static final List<NativeType> PREFERRED =
      List.of(NativeType.TEXT, NativeType.BIGINT, NativeType.UUID);

  private Conversions() {}

  static @Nullable NativeType defaultType(Class<?> javaType) {
    List<NativeType> candidates = new ArrayList<>(PREFERRED);
    candidates.addAll(List.of(NativeType.values()));
    for (NativeType type : candidates) {
      if (NativeCodec.of(type).javaType() == javaType) {
        return type;
      }
    }
    for (NativeType type : candidates) {
      if (find(type, javaType) != null) {
        return type;
      }
    }
    return null;
  }

  static @Nullable CellCodec<?> find(NativeType type, Class<?> javaType) {
    NativeCodec<?> usual = NativeCodec.of(type);
    Class<?> usualClass = usual.javaType();
    if (usualClass == javaType) {
      return usual;
    }
    if (Numbers.convertible(usualClass, javaType)) {
      return Conversions.<Number, Number>via(
          type,
          number -> Numbers.convert(number, usualClass),
          number -> Numbers.convert(number, javaType));
    }
    return switch (type) {
      case BLOB -> javaType == byte[].class ? BYTE_ARRAY : null;
      case TEXT, ASCII -> asText(type, javaType);
      case TIMESTAMP -> asTimestamp(javaType);
      case DURATION -> asDuration(javaType);
      default -> null;
    };
  }

  private static @Nullable CellCodec<?> asText(NativeType type, Class<?> javaType) {
    if (javaType.isEnum()) {
      return byName(type, javaType);
    }
    if (javaType == Character.class) {
      return Conversions.<Character, String>via(type, String::valueOf, Conversions::onlyCharacter);
    }
    if (javaType == OffsetDateTime.class) {
      return Conversions.<OffsetDateTime, String>via(
          type, OffsetDateTime::toString, OffsetDateTime::parse);
    }
    if (javaType == ZonedDateTime.class) {
      return Conversions.<ZonedDateTime, String>via(
          type, ZonedDateTime::toString, ZonedDateTime::parse);
    }
    return javaType == ZoneId.class
        ? Conversions.<ZoneId, String>via(type, ZoneId::getId, ZoneId::of)
        : null;
  }

  private static CellCodec<Enum<?>> byName(NativeType type, Class<?> enumType) {
    Map<String, Enum<?>> constants = new HashMap<>();
    for (Object constant : enumType.getEnumConstants()) {
      constants.put(((Enum<?>) constant).name(), (Enum<?>) constant);
    }
    return Conversions.<Enum<?>, String>via(
        type,
        Enum::name,
        name -> {
          Enum<?> constant = constants.get(name);
          if (constant == null) {
            throw new CodecException("the text names no constant of " + enumType.getName());
          }
          return constant;
        });
  }

  private static Character onlyCharacter(String text) {
    if (text.length() != 1) {
      throw new CodecException("the text has " + text.length() + " characters, not one");
    }
    return text.charAt(0);
  }

  private static @Nullable CellCodec<?> asTimestamp(Class<?> javaType) {
    NativeType type = NativeType.TIMESTAMP;
    if (javaType == LocalDateTime.class) {
      return Conversions.<LocalDateTime, Instant>via(
          type,
          time -> time.toInstant(ZoneOffset.UTC),
          instant -> LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
    }
    if (javaType == OffsetDateTime.class) {
      return Conversions.<OffsetDateTime, Instant>via(
          type, OffsetDateTime::toInstant, instant -> instant.atOffset(ZoneOffset.UTC));
    }
    if (javaType == ZonedDateTime.class) {
      return Conversions.<ZonedDateTime, Instant>via(
          type, ZonedDateTime::toInstant, instant -> instant.atZone(ZoneOffset.UTC));
    }
    return javaType == Date.class
        ? Conversions.<Date, Instant>via(type, Conversions::toInstant, Date::from)
        : null;
  }

  @SuppressWarnings("JavaUtilDate") // JDBC's subclasses of Date refuse toInstant.
  private static Instant toInstant(Date date) {
    return Instant.ofEpochMilli(date.getTime());
  }

  private static @Nullable CellCodec<?> asDuration(Class<?> javaType) {
    if (javaType == Duration.class) {
      return Conversions.<Duration, CqlDuration>via(
          NativeType.DURATION, Conversions::fromDuration, Conversions::toDuration);
    }
    if (javaType == Period.class) {
      return Conversions.<Period, CqlDuration>via(
          NativeType.DURATION, Conversions::fromPeriod, Conversions::toPeriod);
    }
    return null;
  }

  private static CqlDuration fromDuration(Duration value) {
    try {
      return new CqlDuration(0, 0, value.toNanos());
    } catch (ArithmeticException e) {
      throw new CodecException("the Duration is over 292 years; use CqlDuration", e);
    }
  }

  private static CqlDuration fromPeriod(Period value) {
    long months = value.toTotalMonths();
    int days = (int) value.get(ChronoUnit.DAYS);
    if (months != (int) months) {
      throw new CodecException("the Period has more months than a duration can hold");
    }
    if (months * days < 0) {
      throw new CodecException("the Period's months and days must have the same sign");
    }
    return new CqlDuration((int) months, days, 0);
  }

  private static Duration toDuration(CqlDuration value) {
    if (value.months() != 0) {
      throw new CodecException(
          "the duration has months, which a Duration cannot hold; use CqlDuration");
    }
    return Duration.ofDays(value.days()).plusNanos(value.nanoseconds());
  }

  private static Period toPeriod(CqlDuration value) {
    if (value.nanoseconds() != 0) {
      throw new CodecException(
          "the duration has part of a day, which a Period cannot hold; use CqlDuration");
    }
    return Period.of(0, value.months(), value.days()).normalized();
  }

  @SuppressWarnings("unchecked") // Each caller names the type's usual class as S.
  private static <T, S> CellCodec<T> via(
      NativeType type, Function<T, S> toStored, Function<S, T> fromStored) {
    return new ConvertingCodec<>((CellCodec<S>) NativeCodec.of(type), toStored, fromStored);
  }
}
