package io.colonnade.it.driver;

import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.ProtocolVersion;
import com.datastax.oss.driver.api.core.data.CqlVector;
import com.datastax.oss.driver.api.core.data.TupleValue;
import com.datastax.oss.driver.api.core.data.UdtValue;
import com.datastax.oss.driver.api.core.type.DataType;
import com.datastax.oss.driver.api.core.type.DataTypes;
import com.datastax.oss.driver.api.core.type.UserDefinedType;
import com.datastax.oss.driver.api.core.type.codec.TypeCodec;
import com.datastax.oss.driver.api.core.type.codec.registry.CodecRegistry;
import com.datastax.oss.driver.internal.core.type.UserDefinedTypeBuilder;
import com.google.common.net.InetAddresses;
import io.colonnade.driver.CqlDuration;
import io.colonnade.driver.internal.codec.CellCodec;
import io.colonnade.driver.internal.codec.Codecs;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.ListType;
import io.colonnade.protocol.types.MapType;
import io.colonnade.protocol.types.NativeType;
import io.colonnade.protocol.types.SetType;
import io.colonnade.protocol.types.TupleType;
import io.colonnade.protocol.types.UserType;
import io.colonnade.protocol.types.VectorType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Generated values of generated types have the same bytes here as in the Apache driver. */
class CodecParityTest {
  private record Value(Object ours, Object theirs) {
    static Value same(Object value) {
      return new Value(value, value);
    }
  }

  private record Kind(CqlType ours, DataType theirs, Supplier<Value> values) {}

  private final Random random = new Random(1);

  @ParameterizedTest
  @EnumSource(NativeType.class)
  void nativeTypesAgree(NativeType type) {
    Kind kind = nativeKind(type);
    for (int i = 0; i < 2_000; i++) {
      check(kind);
    }
  }

  @Test
  void nestedTypesAgree() {
    for (int i = 0; i < 5_000; i++) {
      check(anyKind(3));
    }
  }

  @Test
  void vectorsAgree() {
    for (NativeType element : EnumSet.complementOf(EnumSet.of(NativeType.COUNTER))) {
      Kind part = nativeKind(element);
      check(
          new Kind(
              new VectorType(element, 3),
              DataTypes.vectorOf(part.theirs(), 3),
              () -> {
                Value list = collect(part, 3, ArrayList::new);
                return new Value(list.ours(), CqlVector.newInstance((List<?>) list.theirs()));
              }));
    }
  }

  private static void check(Kind kind) {
    Value value = kind.values().get();
    CellCodec<Object> ours = Codecs.BUILT_IN.find(kind.ours(), Object.class);
    TypeCodec<Object> theirs = CodecRegistry.DEFAULT.codecFor(kind.theirs());
    ByteBuffer expected = theirs.encode(value.theirs(), ProtocolVersion.V5);

    byte[] bytes = ours.encode(value.ours());
    assertThat(ByteBuffer.wrap(bytes))
        .as("%s of %s", value.ours(), kind.ours())
        .isEqualTo(expected);
    assertThat(ours.decode(bytes)).isEqualTo(value.ours());
  }

  private Kind anyKind(int depth) {
    if (depth == 0 || random.nextInt(4) == 0) {
      return nativeKind(NativeType.values()[random.nextInt(NativeType.values().length)]);
    }
    Kind one = anyKind(depth - 1);
    Kind other = anyKind(depth - 1);
    return switch (random.nextInt(5)) {
      case 0 ->
          new Kind(
              new ListType(one.ours(), true),
              DataTypes.listOf(one.theirs()),
              () -> collect(one, random.nextInt(4), ArrayList::new));
      case 1 ->
          new Kind(
              new SetType(one.ours(), true),
              DataTypes.setOf(one.theirs()),
              () -> collect(one, random.nextInt(4), LinkedHashSet::new));
      case 2 ->
          new Kind(
              new MapType(one.ours(), other.ours(), true),
              DataTypes.mapOf(one.theirs(), other.theirs()),
              () -> map(one, other));
      case 3 -> tuple(one, other);
      default -> userType(one, other);
    };
  }

  private static Value collect(Kind element, int size, Supplier<Collection<Object>> empty) {
    Collection<Object> ours = empty.get();
    Collection<Object> theirs = empty.get();
    for (int i = 0; i < size; i++) {
      Value value = element.values().get();
      // To the Apache driver, tuples that differ only as null does from empty are equal.
      if (ours instanceof List || !theirs.contains(value.theirs())) {
        ours.add(value.ours());
        theirs.add(value.theirs());
      }
    }
    return new Value(ours, theirs);
  }

  private Value map(Kind keys, Kind values) {
    Map<Object, Object> ours = new LinkedHashMap<>();
    Map<Object, Object> theirs = new LinkedHashMap<>();
    for (int left = random.nextInt(4); left > 0; left--) {
      Value key = keys.values().get();
      Value value = values.values().get();
      if (theirs.putIfAbsent(key.theirs(), value.theirs()) == null) {
        ours.put(key.ours(), value.ours());
      }
    }
    return new Value(ours, theirs);
  }

  private Kind tuple(Kind one, Kind other) {
    var type = DataTypes.tupleOf(one.theirs(), other.theirs());
    return new Kind(
        new TupleType(List.of(one.ours(), other.ours())),
        type,
        () -> {
          Value first = orNull(one);
          Value second = orNull(other);
          TupleValue theirs =
              type.newValue()
                  .set(0, first.theirs(), codec(one))
                  .set(1, second.theirs(), codec(other));
          return new Value(Arrays.asList(first.ours(), second.ours()), theirs);
        });
  }

  private Kind userType(Kind one, Kind other) {

    UserDefinedType type =
        new UserDefinedTypeBuilder("k", "u")
            .withField("a", one.theirs())
            .withField("b", other.theirs())
            .build();
    return new Kind(
        new UserType("k", "u", List.of("a", "b"), List.of(one.ours(), other.ours()), true),
        type,
        () -> {
          Value a = orNull(one);
          Value b = orNull(other);
          Map<String, Object> ours = new HashMap<>();
          ours.put("a", a.ours());
          ours.put("b", b.ours());
          UdtValue theirs =
              type.newValue().set(0, a.theirs(), codec(one)).set(1, b.theirs(), codec(other));
          return new Value(ours, theirs);
        });
  }

  private static TypeCodec<Object> codec(Kind kind) {
    return CodecRegistry.DEFAULT.codecFor(kind.theirs());
  }

  private Value orNull(Kind kind) {
    return random.nextInt(5) == 0 ? Value.same(null) : kind.values().get();
  }

  private Kind nativeKind(NativeType type) {
    try {
      return new Kind(
          type,
          (DataType) DataTypes.class.getField(type.name()).get(null),
          () -> type == NativeType.DURATION ? duration() : Value.same(nativeValue(type)));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("The Apache driver has no type " + type, e);
    }
  }

  private Object nativeValue(NativeType type) {
    return switch (type) {
      case ASCII -> text(128);
      case TEXT -> text(random.nextBoolean() ? 0x900 : Character.MAX_CODE_POINT);
      case BIGINT, COUNTER -> anyLong();
      case INT -> (int) anyLong();
      case SMALLINT -> (short) anyLong();
      case TINYINT -> (byte) anyLong();
      case BOOLEAN -> random.nextBoolean();
      case DOUBLE -> Double.longBitsToDouble(anyLong());
      case FLOAT -> Float.intBitsToFloat((int) anyLong());
      case BLOB -> ByteBuffer.wrap(bytes(random.nextInt(200)));
      case VARINT -> new BigInteger(bytes(1 + random.nextInt(30)));
      case DECIMAL ->
          new BigDecimal(new BigInteger(bytes(1 + random.nextInt(30))), random.nextInt(-400, 400));
      case UUID -> new UUID(random.nextLong(), random.nextLong());
      case TIMEUUID -> new UUID((random.nextLong() & ~0xF000L) | 0x1000L, random.nextLong());
      case INET ->
          random.nextBoolean()
              ? InetAddresses.fromInteger(random.nextInt())
              : InetAddresses.fromIPv6BigInteger(new BigInteger(128, random));
      case TIMESTAMP -> Instant.ofEpochMilli(anyLong());
      case DATE -> LocalDate.ofEpochDay(anyLong() >> 32);
      case TIME -> LocalTime.ofNanoOfDay(random.nextLong(86_400_000_000_000L));
      case DURATION ->
          throw new IllegalArgumentException("Each driver has its own class for durations.");
    };
  }

  private Value duration() {
    int sign = random.nextBoolean() ? 1 : -1;
    int months = sign * ((int) anyLong() >>> 1);
    int days = sign * ((int) anyLong() >>> 1);
    long nanos = sign * (anyLong() >>> 1);
    return new Value(
        new CqlDuration(months, days, nanos),
        com.datastax.oss.driver.api.core.data.CqlDuration.newInstance(months, days, nanos));
  }

  /** Of any magnitude, and now and then an extreme. */
  private long anyLong() {
    long[] extremes = {0, -1, Long.MIN_VALUE, Long.MAX_VALUE, Integer.MIN_VALUE, Integer.MAX_VALUE};
    return random.nextInt(10) == 0
        ? extremes[random.nextInt(extremes.length)]
        : random.nextLong() >> random.nextInt(64);
  }

  private byte[] bytes(int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }

  private String text(int bound) {
    int[] codePoints =
        random
            .ints(random.nextInt(20), 0, bound)
            .filter(point -> Character.getType(point) != Character.SURROGATE)
            .toArray();
    return new String(codePoints, 0, codePoints.length);
  }
}
