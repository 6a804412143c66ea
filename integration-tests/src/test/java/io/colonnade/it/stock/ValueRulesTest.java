package io.colonnade.it.stock;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.servererrors.CoordinatorException;
import com.datastax.oss.protocol.internal.util.Bytes;
import io.colonnade.it.harness.OnBothServers;
import io.colonnade.it.harness.Server;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.types.CollectionType;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.DurationValue;
import io.colonnade.protocol.types.NativeType;
import io.colonnade.protocol.types.SetType;
import io.colonnade.protocol.types.TupleType;
import io.colonnade.protocol.types.TypeNames;
import io.colonnade.protocol.types.VectorType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;

/** Holds {@link CqlType}'s order and validation against what the servers do with the same bytes. */
@OnBothServers
class ValueRulesTest {
  private static final byte[] TELLING_BYTES = {0, 0, 1, 0x7F, -0x80, -1};
  private static final List<CqlType> TYPES =
      Stream.concat(
              Stream.of(NativeType.values()).filter(type -> type != NativeType.COUNTER),
              Stream.of(
                      "frozen<list<smallint>>",
                      "tuple<boolean, timeuuid, text>",
                      "vector<float, 2>",
                      "vector<timestamp, 2>",
                      "vector<tinyint, 2>",
                      "vector<date, 2>",
                      "vector<text, 2>")
                  .map(name -> TypeNames.parse(name, none -> null)))
          .toList();

  private static CqlSession session;

  private final Random random = new Random(3);
  @Parameter Server server;

  @BeforeParameterizedClassInvocation
  static void createTable(Server server) {
    session = ApacheDriver.connect(server, ApacheDriver.settings());
    session.execute(
        IntStream.range(0, TYPES.size())
            .mapToObj(ValueRulesTest::columnsOf)
            .collect(joining(", ", "CREATE TABLE t (k int PRIMARY KEY, ", ")")));
  }

  private static String columnsOf(int index) {
    CqlType type = TYPES.get(index);
    String value = "v" + index + " " + type;
    return type.containsDuration() ? value : value + ", s" + index + " frozen<set<" + type + ">>";
  }

  @AfterParameterizedClassInvocation
  static void disconnect() {
    session.close();
  }

  @Test
  void aServerSortsASetAsCompareDoes() {
    for (CqlType type : TYPES.stream().filter(type -> !type.containsDuration()).toList()) {
      TreeSet<byte[]> sorted = new TreeSet<>(type::compare);
      Stream.generate(() -> value(type, true)).limit(200).forEach(sorted::add);
      List<byte[]> shuffled = new ArrayList<>(sorted);
      Collections.shuffle(shuffled, random);
      SetType set = new SetType(type, true);
      String column = "s" + TYPES.indexOf(type);

      assertThat(accepts(insert(column), set.join(shuffled))).as("%s", set).isTrue();
      ByteBuffer stored =
          session.execute("SELECT " + column + " FROM t WHERE k = 0").one().getBytesUnsafe(0);

      // Cassandra rewrites some elements, such as any true as 1, so the bytes may differ.
      assertThat(set.split(Bytes.getArray(stored)))
          .as("%s", type)
          .usingElementComparator(type::compare)
          .containsExactlyElementsOf(sorted);
    }
  }

  @Test
  void aServerAcceptsTheLengthsThatValidateAccepts() {
    SoftAssertions softly = new SoftAssertions();
    for (CqlType type : TYPES) {
      PreparedStatement insert = insert("v" + TYPES.indexOf(type));
      byte[] good = value(type, false);
      for (int length : new int[] {0, good.length - 1, good.length, good.length + 1}) {
        byte[] value = Arrays.copyOf(good, length);
        softly
            .assertThat(accepts(insert, value))
            .as("%s 0x%s", type, HexFormat.of().formatHex(value))
            .isEqualTo(isValid(type, value));
      }
    }
    softly.assertAll();
  }

  private static PreparedStatement insert(String column) {
    return session.prepare("INSERT INTO t (k, " + column + ") VALUES (0, ?)");
  }

  private static boolean accepts(PreparedStatement insert, byte[] value) {
    try {
      session.execute(insert.bind().setBytesUnsafe(0, ByteBuffer.wrap(value)));
      return true;
    } catch (CoordinatorException refused) {
      return false;
    }
  }

  private static boolean isValid(CqlType type, byte[] value) {
    try {
      type.validate(value);
      return true;
    } catch (CqlException refused) {
      return false;
    }
  }

  private byte[] value(CqlType type, boolean mayBeEmpty) {
    if (type instanceof CollectionType list) {
      return list.join(parts(list.partType(0), random.nextInt(4)));
    }
    if (type instanceof VectorType vector) {
      return vector.join(parts(vector.element(), vector.dimension()));
    }
    if (type instanceof TupleType tuple) {
      return tuple.join(
          tuple.fieldTypes().stream()
              .limit(1 + random.nextInt(3))
              .map(field -> random.nextInt(3) == 0 ? null : value(field, true))
              .toArray(byte[][]::new));
    }
    NativeType simple = (NativeType) type;
    return mayBeEmpty && simple.allowsEmpty() && random.nextInt(20) == 0
        ? new byte[0]
        : nativeValue(simple);
  }

  private List<byte[]> parts(CqlType type, int count) {
    return Stream.generate(() -> value(type, false)).limit(count).toList();
  }

  private byte[] nativeValue(NativeType type) {
    byte[] bytes = new byte[type.width() > 0 ? type.width() : variableWidth(type)];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = TELLING_BYTES[random.nextInt(TELLING_BYTES.length)];
      bytes[i] &= (byte) (type == NativeType.ASCII || type == NativeType.TEXT ? 0x7F : 0xFF);
    }
    switch (type) {
      case TIMEUUID -> bytes[6] = (byte) (0x10 | random.nextInt(2));
      case UUID -> bytes[6] = (byte) (random.nextInt(5) << 4);
      case DECIMAL -> ByteBuffer.wrap(bytes).putInt(random.nextInt(7) - 3);
      default -> {}
    }
    return type == NativeType.DURATION ? new DurationValue(1, 2, 300).encode() : bytes;
  }

  private int variableWidth(NativeType type) {
    return switch (type) {
      case INET -> random.nextBoolean() ? 4 : 16;
      case DECIMAL -> 6 + random.nextInt(2);
      default -> 1 + random.nextInt(3);
    };
  }
}
