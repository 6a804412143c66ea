package io.colonnade.node.internal.data;

import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.node.internal.env.Codec;
import io.colonnade.node.internal.schema.Table;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;

@PropertyDefaults(tries = 500)
class MergeTest {
  private static final Table TABLE = Tables.EVERYTHING.table();
  private static final Codec<Partition> CODEC = Codec.of(Partition::writeTo, Partition::readFrom);

  @Provide
  Arbitrary<List<Fact>> facts() {
    return Arbitraries.longs()
        .map(seed -> Fact.random(TABLE, new Random(seed), 1, 1).get(0))
        .list()
        .ofMaxSize(30);
  }

  @Provide
  Arbitrary<Partition> partitions() {
    return facts().map(facts -> Fact.update(TABLE, 0, facts));
  }

  @Property(seed = "1")
  void isCommutative(@ForAll("partitions") Partition a, @ForAll("partitions") Partition b) {
    assertSame(a.merge(b), b.merge(a));
  }

  @Property(seed = "2")
  void isAssociative(
      @ForAll("partitions") Partition a,
      @ForAll("partitions") Partition b,
      @ForAll("partitions") Partition c) {
    assertSame(a.merge(b).merge(c), a.merge(b.merge(c)));
  }

  @Property(seed = "3")
  void isIdempotent(@ForAll("partitions") Partition a, @ForAll("partitions") Partition b) {
    assertSame(a.merge(a), a);
    assertSame(a.merge(b).merge(b), a.merge(b));
  }

  @Property(seed = "4")
  void showsWhatTheRulesSay(@ForAll("facts") List<Fact> facts) {
    Partition merged =
        facts.stream()
            .map(fact -> fact.update(TABLE))
            .reduce(Partition.empty(Tables.key(0)), Partition::merge);

    Query query = Query.everything(TABLE);
    assertThat(query.show(merged.live(Fact.NOW))).isEqualTo(query.expected(facts, 1000));
    assertSame(merged, Fact.update(TABLE, 0, facts));
  }

  @Property(seed = "5")
  void whatIsMissingMakesAVersionAgree(
      @ForAll("partitions") Partition a, @ForAll("partitions") Partition b) {
    Partition merged = a.merge(b);
    assertSame(a.merge(merged.missingFrom(a)), merged);
    assertThat(merged.missingFrom(merged).isEmpty()).isTrue();
  }

  @Property(seed = "6")
  void anyChangeChangesTheDigest(@ForAll("partitions") Partition a, @ForAll long seed) {
    Partition after = a.merge(Fact.random(TABLE, new Random(seed), 1, 1).get(0).update(TABLE));
    assertThat(digest(after) == digest(a)).isEqualTo(after.equals(a));
  }

  @Property(seed = "7")
  void survivesItsEncoding(@ForAll("partitions") Partition a) {
    assertSame(CODEC.fromBytes(CODEC.toBytes(a)), a);
  }

  @Example
  void stampsRankByTimestampThenKindThenEndThenSmallerTtl() {
    assertThat(
            List.of(
                Stamp.NONE,
                Stamp.deletion(1, 999),
                Stamp.write(2, 0, 999),
                Stamp.write(2, 10, 100),
                Stamp.write(2, 5, 105),
                Stamp.write(2, 50, 100),
                Stamp.deletion(2, 1),
                Stamp.deletion(2, 2),
                Stamp.write(3, 0, 0)))
        .isSorted()
        .doesNotHaveDuplicates();
  }

  private static long digest(Partition partition) {
    return new Findings(List.of(partition), null).digest();
  }

  private static void assertSame(Partition actual, Partition expected) {
    assertThat(actual).isEqualTo(expected);
    assertThat(CODEC.toBytes(actual)).isEqualTo(CODEC.toBytes(expected));
  }
}
