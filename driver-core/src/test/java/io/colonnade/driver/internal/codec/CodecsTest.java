package io.colonnade.driver.internal.codec;

import static io.colonnade.protocol.types.NativeType.ASCII;
import static io.colonnade.protocol.types.NativeType.BIGINT;
import static io.colonnade.protocol.types.NativeType.BLOB;
import static io.colonnade.protocol.types.NativeType.DATE;
import static io.colonnade.protocol.types.NativeType.DECIMAL;
import static io.colonnade.protocol.types.NativeType.DOUBLE;
import static io.colonnade.protocol.types.NativeType.DURATION;
import static io.colonnade.protocol.types.NativeType.FLOAT;
import static io.colonnade.protocol.types.NativeType.INT;
import static io.colonnade.protocol.types.NativeType.TEXT;
import static io.colonnade.protocol.types.NativeType.TIME;
import static io.colonnade.protocol.types.NativeType.TIMESTAMP;
import static io.colonnade.protocol.types.NativeType.TIMEUUID;
import static io.colonnade.protocol.types.NativeType.TINYINT;
import static io.colonnade.protocol.types.NativeType.VARINT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.driver.Codec;
import io.colonnade.driver.CodecException;
import io.colonnade.driver.CqlDuration;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.ListType;
import io.colonnade.protocol.types.MapType;
import io.colonnade.protocol.types.NativeType;
import io.colonnade.protocol.types.SetType;
import io.colonnade.protocol.types.TupleType;
import io.colonnade.protocol.types.UserType;
import io.colonnade.protocol.types.VectorType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CodecsTest {
  private enum Size {
    SMALL,
    LARGE {
      @Override
      public String toString() {
        return "large";
      }
    }
  }

  private record Money(long cents) {}

  private static final Codecs CODECS =
      new Codecs(List.of(Codec.of(Money.class, Long.class, Money::cents, Money::new)));

  private static String hex(CqlType type, Object value) {
    return HexFormat.of().formatHex(CODECS.find(type, Object.class).encode(value));
  }

  private static <T> T read(CqlType type, String hex, Class<T> javaType) {
    return CODECS.find(type, javaType).decode(HexFormat.of().parseHex(hex));
  }

  static Stream<Object[]> fixedBytes() {
    return Stream.of(
        new Object[][] {
          {TEXT, "é😀", "c3a9f09f9880"},
          {TEXT, Size.LARGE, "4c41524745"},
          {INT, -2, "fffffffe"},
          {BIGINT, 5, "0000000000000005"},
          {BIGINT, new Money(258), "0000000000000102"},
          {VARINT, 128L, "0080"},
          {DECIMAL, new BigDecimal("-1.50"), "00000002ff6a"},
          {DOUBLE, 0.5f, "3fe0000000000000"},
          {DATE, LocalDate.of(1969, 12, 31), "7fffffff"},
          {TIME, LocalTime.ofNanoOfDay(1), "0000000000000001"},
          {TIMESTAMP, Instant.ofEpochMilli(-1), "ffffffffffffffff"},
          {TIMESTAMP, LocalDateTime.of(1970, 1, 1, 0, 0, 1), "00000000000003e8"},
          {DURATION, new CqlDuration(1, 2, 3), "020406"},
          {DURATION, Duration.ofNanos(-1), "000001"},
          {DURATION, Period.of(1, 1, 2), "1a0400"}
        });
  }

  @ParameterizedTest
  @MethodSource("fixedBytes")
  void writesAndReadsFixedBytes(CqlType type, Object value, String expected) {
    Class<?> javaType =
        value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();

    assertThat(hex(type, value)).isEqualTo(expected);
    assertThat(read(type, expected, javaType)).isEqualTo(value);
  }

  static Stream<Object[]> misfits() {
    return Stream.of(
        new Object[][] {
          {INT, 1L << 31},
          {TINYINT, 128},
          {INT, 1.0},
          {INT, new BigDecimal("1.5")},
          {VARINT, new BigDecimal("1E+999999999")},
          {FLOAT, 0.1},
          {FLOAT, 16_777_217},
          {DOUBLE, Long.MAX_VALUE},
          {TEXT, 5},
          {TEXT, "half \ud83d"},
          {TEXT, new Object()},
          {ASCII, "é"},
          {TIMEUUID, new UUID(0, 0)},
          {TIMESTAMP, Instant.MAX},
          {DATE, LocalDate.MAX},
          {new ListType(INT, true), Arrays.asList(1, null)},
          {new VectorType(FLOAT, 3), new float[2]},
          {new TupleType(List.of(INT)), List.of(1, 2)},
          {new UserType("k", "u", List.of("a"), List.of(INT), true), Map.of("b", 1)}
        });
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("misfits")
  void refusesWhatWouldLoseSomething(CqlType type, Object value) {
    assertThatThrownBy(() -> hex(type, value)).isInstanceOf(CodecException.class);
  }

  @Test
  void saysWhyADurationDoesNotFit() {
    assertThatThrownBy(() -> hex(DURATION, Duration.ofDays(110_000))).hasMessageContaining("292");
    assertThatThrownBy(() -> hex(DURATION, Period.of(0, 1, -1))).hasMessageContaining("same sign");
    assertThatThrownBy(() -> hex(DURATION, Period.ofYears(1 << 30))).hasMessageContaining("months");
  }

  @Test
  @SuppressWarnings("JavaUtilDate")
  void writesJdbcDatesAsTheirInstant() {
    assertThat(hex(TIMESTAMP, new java.sql.Date(258))).isEqualTo("0000000000000102");
    assertThat(hex(TIMESTAMP, new java.sql.Timestamp(258))).isEqualTo("0000000000000102");
  }

  @Test
  void leavesTheCallersBufferAloneAndHandsOutExactlyTheValue() {
    ByteBuffer buffer = ByteBuffer.wrap(new byte[] {9, 1, 2, 9}, 1, 2);

    assertThat(hex(BLOB, buffer)).isEqualTo("0102");
    assertThat(buffer.position()).isEqualTo(1);
    assertThat(CODECS.find(BLOB, ByteBuffer.class).read(buffer.array(), 1, 2).array())
        .containsExactly(1, 2);
  }

  @Test
  void customCodecsAndWideningWorkInsideCollections() {
    MapType type = new MapType(TEXT, new ListType(BIGINT, true), true);
    String bytes = hex(type, Map.of(Size.SMALL, List.of(new Money(1), 2)));

    assertThat(read(type, bytes, Object.class)).isEqualTo(Map.of("SMALL", List.of(1L, 2L)));
    assertThat(read(type.value(), hex(type.value(), new int[] {7}), Money[].class))
        .containsExactly(new Money(7));
  }

  @Test
  void aCallersCollectionCodecWritesSetsInTheServersOrder() {
    SetType type = new SetType(INT, true);
    CellCodec<Object> codec =
        Codecs.collection(type, Set.class, List.of(CODECS.find(INT, Object.class)));

    assertThat(HexFormat.of().formatHex(codec.encode(List.of(3, -1, 2))))
        .isEqualTo(hex(type, List.of(-1, 2, 3)));
  }

  @Test
  void refusesBytesWhoseLengthsLie() {
    for (String bytes : List.of("7fffffff", "00000001000000090000", "0000000100000001ff", "00")) {
      assertThatThrownBy(() -> read(new ListType(INT, true), bytes, Object.class))
          .isInstanceOf(CodecException.class);
    }
  }

  @Test
  void suggestsATypeForEachClass() {
    assertThat(
            Stream.of(
                    String.class,
                    long.class,
                    UUID.class,
                    byte[].class,
                    Size.class,
                    Money.class,
                    Instant.class,
                    Duration.class,
                    ZonedDateTime.class)
                .map(CODECS::defaultType))
        .containsExactly(
            TEXT, BIGINT, NativeType.UUID, BLOB, TEXT, BIGINT, TIMESTAMP, DURATION, TEXT);
    assertThat(CODECS.defaultType(Thread.class)).isNull();
  }

  @Test
  void refusesCodecsThatConvertInACircle() {
    List<Codec<?, ?>> circle =
        List.of(
            Codec.of(Money.class, Long.class, Money::cents, Money::new),
            Codec.of(Long.class, Money.class, Money::new, Money::cents));

    assertThatThrownBy(() -> new Codecs(circle)).hasMessageContaining("circle");
  }
}
