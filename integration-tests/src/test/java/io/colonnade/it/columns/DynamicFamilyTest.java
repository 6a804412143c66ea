package io.colonnade.it.columns;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.driver.CodecException;
import io.colonnade.driver.InvalidQueryException;
import io.colonnade.driver.Keyspace;
import io.colonnade.driver.Page;
import io.colonnade.driver.PageSize;
import io.colonnade.driver.Row;
import io.colonnade.driver.Ttl;
import io.colonnade.driver.WriteTimestamp;
import io.colonnade.driver.columns.Column;
import io.colonnade.driver.columns.DynamicFamily;
import io.colonnade.driver.columns.Slice;
import io.colonnade.it.harness.OnBothServers;
import io.colonnade.it.harness.Server;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;

@OnBothServers
class DynamicFamilyTest {
  private final Keyspace keyspace;
  private final DynamicFamily<String, Integer, String> family;
  private final String key = UUID.randomUUID().toString();

  DynamicFamilyTest(Server server) {
    keyspace = server.session().keyspace(server.keyspace());
    family = keyspace.family("Order", String.class, Integer.class, String.class);
  }

  @BeforeParameterizedClassInvocation
  static void createFamily(Server server) {
    new DynamicFamilyTest(server).family.createIfAbsent();
  }

  @Test
  void aColumnIsAnOrdinaryRowWithItsTimestamp() {
    family.put(key, 7, "赤");

    Row row = select("column1, value, writetime(value)");
    assertThat(row.getInt(0)).isEqualTo(7);
    assertThat(row.getString(1)).isEqualTo("赤");
    assertThat(family.get(key, 7)).contains(new Column<>(7, "赤", row.getLong(2)));
    assertThat(family.get(key, 8)).isEmpty();
  }

  @Test
  void theNewestTimestampWinsWhateverTheOrderOfArrival() {
    family.with(WriteTimestamp.ofMicros(20)).put(key, 1, "new");
    family.with(WriteTimestamp.ofMicros(10)).put(key, 1, "old");
    family.with(WriteTimestamp.ofMicros(19)).delete(key);

    assertThat(family.get(key, 1)).contains(new Column<>(1, "new", 20));
  }

  @Test
  void asyncWritesTakeEffectInProgramOrder() {
    List<CompletableFuture<Void>> writes = new ArrayList<>();
    for (int i = 99; i >= 0; i--) {
      writes.add(family.deleteAsync(key));
      writes.add(family.putAsync(key, 1, "v" + i));
    }
    writes.forEach(CompletableFuture::join);

    assertThat(family.getAsync(key, 1).join()).map(Column::value).contains("v0");
  }

  @Test
  void aMutationKeepsProgramOrderUnderOneTimestamp() {
    family.putAll(key, Map.of(1, "gone", 2, "gone"));

    family
        .mutate(key)
        .put(3, "erased by the row's deletion")
        .deleteRow()
        .delete(4)
        .put(4, "after its deletion")
        .put(5, "before its deletion")
        .delete(5)
        .put(6, "z")
        .put(6, "a")
        .apply();

    List<Column<Integer, String>> columns = family.slice(key).list();
    long timestamp = columns.get(0).timestamp();
    assertThat(columns)
        .containsExactly(
            new Column<>(4, "after its deletion", timestamp), new Column<>(6, "a", timestamp));
  }

  @Test
  void aRowDeletionThatNothingRefillsCoversItsOwnTimestamp() {
    DynamicFamily<String, Integer, String> atTen = family.with(WriteTimestamp.ofMicros(10));
    atTen.put(key, 1, "one");

    atTen.mutate(key).deleteRow().put(2, "two").delete(2).apply();
    atTen.mutate(key).apply();

    assertThat(family.count(key)).isZero();
  }

  @Test
  void slicesFollowTheirBoundsDirectionAndLimitAcrossPages() {
    fill(key, 10);
    Slice<Integer, Column<Integer, String>> all = family.with(PageSize.of(2)).slice(key);

    assertSlice(all, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9);
    assertSlice(all.from(3).to(6), 3, 4, 5, 6);
    assertSlice(all.after(3).before(6), 4, 5);
    assertSlice(all.from(3).to(8).reversed().limit(5), 8, 7, 6, 5, 4);
    assertSlice(all.from(8).limit(5), 8, 9);
    assertSlice(all.from(6).to(3));
  }

  @Test
  void aFullLastPageSaysThatNothingFollows() {
    fill(key, 4);

    Page<Column<Integer, String>> first = family.slice(key).page(2, null);
    Page<Column<Integer, String>> last = family.slice(key).page(2, first.next().orElseThrow());

    assertThat(last.items()).extracting(Column::name).containsExactly(2, 3);
    assertThat(last.next()).isEmpty();
  }

  @Test
  void aCursorFitsOnlyItsOwnSlice() {
    fill(key, 4);
    String cursor = family.slice(key).page(2, null).next().orElseThrow();

    assertThatThrownBy(() -> family.slice("other").page(2, cursor))
        .isInstanceOf(InvalidQueryException.class);
    assertThatThrownBy(() -> family.slice(key).reversed().page(2, cursor))
        .isInstanceOf(InvalidQueryException.class);
  }

  @Test
  void multiGetAnswersForEveryKeyInTheOrderGiven() {
    List<String> keys = IntStream.range(0, 70).mapToObj(i -> key + i).toList();
    fill(keys.get(69), 3);
    fill(keys.get(1), 1);

    Map<String, List<Column<Integer, String>>> rows =
        family.multiGet(keys, slice -> slice.reversed().limit(2));

    assertThat(rows.keySet()).containsExactlyElementsOf(keys);
    assertThat(rows.get(keys.get(0))).isEmpty();
    assertThat(rows.get(keys.get(1))).extracting(Column::name).containsExactly(0);
    assertThat(rows.get(keys.get(69))).extracting(Column::name).containsExactly(2, 1);
  }

  @Test
  void deletesAColumnOrARow() {
    fill(key, 3);

    family.delete(key, 1);
    assertSlice(family.slice(key), 0, 2);
    family.delete(key);
    assertSlice(family.slice(key));
  }

  @Test
  void aViewsTtlReachesItsPutsAndNoOthers() {
    family.with(Ttl.of(Duration.ofDays(1))).mutate(key).put(1, "brief").put(2, "brief").apply();
    assertThat(select("ttl(value)").getInt(0)).isBetween(80_000, 86_400);

    family.put(key, 1, "lasting");
    assertThat(select("ttl(value)").isNull(0)).isTrue();
  }

  @Test
  void classesThatDoNotFitTheTableAreRefusedAndWriteNothing() {
    DynamicFamily<String, Float, String> wrong =
        keyspace.family("Order", String.class, Float.class, String.class);

    assertThatThrownBy(() -> wrong.put(key, 1f, "x"))
        .isInstanceOf(CodecException.class)
        .hasMessageContainingAll("column name", "Order", "int", "Float");
    assertThatThrownBy(wrong::createIfAbsent).isInstanceOf(CodecException.class);
    assertThat(family.count(key)).isZero();
  }

  @Test
  void nullIsRefusedByItsRole() {
    assertThatThrownBy(() -> family.put(key, 1, null)).hasMessageContaining("value of");
    assertThatThrownBy(() -> family.get(null, 1)).hasMessageContaining("row key of");
  }

  @Test
  void timesAsNamesNeverMergeAndFinerBoundsStayExact() {
    DynamicFamily<byte[], Instant, byte[]> events =
        keyspace.family("events", byte[].class, Instant.class, byte[].class).createIfAbsent();
    byte[] row = {0, -1};
    Instant noon = Instant.parse("2027-01-01T12:00:00Z");
    Instant justAfter = noon.plusNanos(1000);
    events.put(row, noon, new byte[0]);

    assertThatThrownBy(() -> events.put(row, justAfter, row)).hasMessageContaining("milliseconds");
    assertThat(events.get(row, noon).orElseThrow().value()).isEmpty();
    assertThat(events.slice(row).from(justAfter).count()).isZero();
    assertThat(events.slice(row).before(justAfter).count()).isOne();
  }

  private void fill(String row, int columns) {
    family.putAll(row, IntStream.range(0, columns).boxed().collect(toMap(i -> i, i -> "v" + i)));
  }

  private Row select(String selection) {
    String cql = "SELECT " + selection + " FROM " + keyspace.qualify("Order") + " WHERE key = ?";
    return keyspace.session().execute(cql, key).first().orElseThrow();
  }

  private static void assertSlice(Slice<Integer, Column<Integer, String>> slice, Integer... names) {
    assertThat(Slices.readEveryWay(slice)).extracting(Column::name).containsExactly(names);
  }
}
