package io.colonnade.node.internal.data;

import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.node.internal.schema.Column.Kind;
import io.colonnade.node.internal.schema.ColumnDefinition;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.types.CollectionType;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.FieldsType;
import io.colonnade.protocol.types.ListType;
import io.colonnade.protocol.types.MapType;
import io.colonnade.protocol.types.NativeType;
import io.colonnade.protocol.types.SetType;
import io.colonnade.protocol.types.TupleType;
import io.colonnade.protocol.types.UserType;
import io.colonnade.protocol.types.VectorType;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SortKeyTest {
  private static final List<NativeType> NATIVES =
      Stream.of(NativeType.values())
          .filter(type -> type != NativeType.DURATION && type != NativeType.COUNTER)
          .toList();
  private static final byte[] EDGES = {0, 0, 1, 0x10, 0x7F, -0x80, -1, -1};

  @Property(seed = "1", tries = 1000)
  void keysSortAsTheirValuesDoAndGiveThemBack(@ForAll long seed) {
    Random random = new Random(seed);
    CqlType first = type(random, 2);
    CqlType second = type(random, 1);
    int firstSign = random.nextBoolean() ? -1 : 1;
    int secondSign = random.nextBoolean() ? -1 : 1;
    Table table =
        Table.builder("ks", "t")
            .add(new ColumnDefinition("a", first, Kind.CLUSTERING, firstSign < 0))
            .add(new ColumnDefinition("b", second, Kind.CLUSTERING, secondSign < 0))
            .build();
    List<byte[][]> rows =
        Stream.generate(() -> new byte[][] {value(first, random), value(second, random)})
            .limit(12)
            .toList();

    for (byte[][] a : rows) {
      Clustering clustering = Clustering.of(table, a);
      assertThat(clustering.values(table)).isDeepEqualTo(a);
      assertThat(Clustering.of(table, Clustering.ofKey(clustering.key()).values(table)))
          .as("the values that the key alone gives")
          .isEqualTo(clustering);
      Slice sameFirst = Slice.of(table, new byte[][] {a[0]}, true, new byte[][] {a[0]}, true);
      for (byte[][] b : rows) {
        int byFirst = firstSign * first.compare(a[0], b[0]);
        int expected = byFirst != 0 ? byFirst : secondSign * second.compare(a[1], b[1]);
        Clustering other = Clustering.of(table, b);
        assertThat(Integer.signum(clustering.compareTo(other)))
            .withFailMessage(() -> first + ", " + second + ": " + clustering + " and " + other)
            .isEqualTo(Integer.signum(expected));
        assertThat(sameFirst.contains(other.key())).isEqualTo(byFirst == 0);
      }
    }
  }

  @Property(seed = "2")
  void partitionKeysSortByTokenAndComeBackFromTheirBytes(@ForAll byte[] a, @ForAll byte[] b) {
    PartitionKey one = PartitionKey.of(a);
    PartitionKey other = PartitionKey.of(b);
    assertThat(Integer.signum(Arrays.compareUnsigned(sortable(one), sortable(other))))
        .isEqualTo(Integer.signum(one.compareTo(other)));
    assertThat(PartitionKey.readSortable(sortable(one), 0)).isEqualTo(one);
  }

  @Example
  void aKeyStaysTheSameWhenItsUserTypeGainsAField() {
    List<CqlType> ints = List.of(NativeType.INT, NativeType.INT);
    UserType before = new UserType("ks", "u", List.of("x"), ints.subList(0, 1), true);
    UserType after = new UserType("ks", "u", List.of("x", "y"), ints, true);
    byte[] five = Tables.bytes(5);
    assertThat(key(after, after.join(new byte[][] {five, null})))
        .isEqualTo(key(before, before.join(new byte[][] {five})));
  }

  @Example
  void decimalsAtTheEndsOfTheScaleKeepTheirKeys() {
    for (String hex : List.of("8000000064", "7fffffff9c", "80000000ff")) {
      byte[] key = key(NativeType.DECIMAL, HexFormat.of().parseHex(hex));
      byte[] decoded = new SortKeyReader(key, 0).next(NativeType.DECIMAL, false);
      assertThat(key(NativeType.DECIMAL, decoded)).isEqualTo(key);
    }
  }

  private static byte[] key(CqlType type, byte[] value) {
    return new SortKeyWriter().add(type, value, false).toByteArray();
  }

  private static byte[] sortable(PartitionKey key) {
    BinaryWriter out = new BinaryWriter();
    key.writeSortable(out);
    return out.toByteArray();
  }

  private static CqlType type(Random random, int depth) {
    return switch (depth == 0 ? -1 : random.nextInt(10)) {
      case 0 -> new ListType(type(random, depth - 1), true);
      case 1 -> new SetType(type(random, depth - 1), true);
      case 2 -> new MapType(type(random, depth - 1), type(random, depth - 1), true);
      case 3 -> new TupleType(List.of(type(random, depth - 1), type(random, depth - 1)));
      case 4 -> new VectorType(type(random, 0), 2);
      default -> NATIVES.get(random.nextInt(NATIVES.size()));
    };
  }

  private static byte[] value(CqlType type, Random random) {
    boolean empty =
        type instanceof NativeType simple && simple.allowsEmpty() && random.nextInt(12) == 0;
    return empty ? new byte[0] : filledValue(type, random);
  }

  private static byte[] filledValue(CqlType type, Random random) {
    if (type instanceof CollectionType collection) {
      return collection.join(
          IntStream.range(0, random.nextInt(3) * collection.partsPerEntry())
              .mapToObj(i -> value(collection.partType(i), random))
              .toList());
    }
    if (type instanceof FieldsType fields) {
      byte[][] values = new byte[1 + random.nextInt(2)][];
      Arrays.setAll(
          values, i -> random.nextInt(4) == 0 ? null : value(fields.fieldTypes().get(i), random));
      return fields.join(values);
    }
    if (type instanceof VectorType vector) {
      return vector.join(
          List.of(filledValue(vector.element(), random), filledValue(vector.element(), random)));
    }
    return nativeValue((NativeType) type, random);
  }

  private static byte[] nativeValue(NativeType type, Random random) {
    if (type == NativeType.DECIMAL) {
      long unscaled = (random.nextInt(25) - 12) * (long) Math.pow(10, random.nextInt(3));
      return new BinaryWriter()
          .writeInt(random.nextInt(5) - 2)
          .writeRaw(BigInteger.valueOf(unscaled).toByteArray())
          .toByteArray();
    }
    int variable = type == NativeType.INET ? 4 + 12 * random.nextInt(2) : 1 + random.nextInt(3);
    byte[] value = new byte[type.width() < 0 ? variable : type.width()];
    // Mostly zeros, so that long values share prefixes.
    for (int i = random.nextInt(4); i >= 0; i--) {
      value[random.nextInt(value.length)] = EDGES[random.nextInt(EDGES.length)];
    }
    if (type == NativeType.TIMEUUID || (type == NativeType.UUID && random.nextBoolean())) {
      value[6] = (byte) (0x10 | (value[6] & 0x0F));
    }
    return value;
  }
}
