package io.colonnade.it.mapper;

import static io.colonnade.it.mapper.Shop.cql;
import static io.colonnade.it.mapper.Shop.lines;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import io.colonnade.driver.Page;
import io.colonnade.driver.PageSize;
import io.colonnade.it.harness.OnBothServers;
import io.colonnade.it.harness.Server;
import io.colonnade.it.mapper.Shop.Line;
import io.colonnade.it.mapper.Shop.Purchase;
import io.colonnade.mapper.Column;
import io.colonnade.mapper.DynamicColumns;
import io.colonnade.mapper.EntityNotFoundException;
import io.colonnade.mapper.Key;
import io.colonnade.mapper.Mapper;
import io.colonnade.mapper.Repository;
import io.colonnade.mapper.Results;
import io.colonnade.mapper.SuperColumnFamily;
import io.colonnade.mapper.SuperColumnName;
import io.colonnade.mapper.SuperColumns;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;

@OnBothServers
class JoinedEntityTest {
  record Seat(@SuperColumnName(descending = true) int aisle, @SuperColumnName String letter) {}

  record Guest(String name, @DynamicColumns Map<String, String> wishes) {}

  @SuperColumnFamily
  record Flight(
      @Key String code,
      @Key LocalDate day,
      @DynamicColumns Map<String, Integer> crew,
      @SuperColumns Map<Seat, Guest> seats) {}

  @SuperColumnFamily
  record Scores(
      @Key String game,
      @SuperColumns(descending = true) @Column("round") Map<Integer, Double> rounds) {}

  private static final Line RADIO = new Line("RX", 1);
  private static final Line TV = new Line("TV", 2);

  private static Mapper mapper;
  private static Repository<Purchase> purchases;

  @Parameter Server server;

  @BeforeParameterizedClassInvocation
  static void createTables(Server server) {
    mapper = Shop.mapper(server);
    purchases = mapper.repository(Purchase.class);
  }

  @Test
  void saveReplacesEverySuperColumn() {
    purchases.save(new Purchase("a", "Ann", lines(RADIO, TV, RADIO)));

    Purchase shorter = purchases.save(new Purchase("a", null, lines(new Line(null, 3))));

    assertThat(purchases.find("a")).contains(shorter);
    Purchase longer = purchases.save(new Purchase("a", "Ann", lines(RADIO, TV)));
    Results<Purchase> everyRow = purchases.query("SELECT * FROM {table} WHERE id = 'a'");
    assertThat(everyRow.list()).containsExactly(longer).isEqualTo(everyRow.stream().toList());
    purchases.delete(longer);
    assertThat(purchases.exists("a")).isFalse();
    assertThat(cql(server, "SELECT * FROM %s.purchase WHERE id = 'a'")).isEmpty();
  }

  @Test
  void anEntityWithOnlyItsKeyExists() {
    purchases.save(new Purchase("empty", null, null));

    assertThat(purchases.find("empty")).contains(new Purchase("empty", null, lines()));
    assertThat(purchases.exists("empty")).isTrue();
  }

  @Test
  void oneSuperColumnIsPutOrRemovedAlone() {
    purchases.insert(new Purchase("b", "Ann", lines(RADIO, TV)));

    purchases
        .change("b")
        .put(Purchase::lines, 5, TV)
        .remove(Purchase::lines, 1)
        .set(Purchase::customer, "Bob")
        .apply();

    assertThat(purchases.find("b"))
        .contains(new Purchase("b", "Bob", new TreeMap<>(Map.of(2, TV, 5, TV))));
    assertThatThrownBy(purchases.change("none").put(Purchase::lines, 1, TV)::apply)
        .isInstanceOf(EntityNotFoundException.class);
  }

  @Test
  void updateKeepsWhatItDoesNotKnow() {
    Purchase before = purchases.save(new Purchase("c", "Ann", lines(RADIO, TV)));
    cql(server, "ALTER TABLE %s.purchase ADD note text");
    cql(server, "UPDATE %s.purchase SET note = 'gift' WHERE id = 'c' AND lines = 1");
    purchases.change("c").put(Purchase::lines, 9, TV).apply();

    purchases.update(
        before, new Purchase("c", "Ann", new TreeMap<>(Map.of(1, new Line("RX", 4), 3, RADIO))));

    assertThat(purchases.find("c").orElseThrow().lines())
        .isEqualTo(Map.of(1, new Line("RX", 4), 3, RADIO, 9, TV));
    assertThat(
            cql(server, "SELECT note FROM %s.purchase WHERE id = 'c' AND lines = 1")
                .get(0)
                .getString(0))
        .isEqualTo("gift");
  }

  @Test
  void insertIfAbsentHasOneWinner() {
    Purchase first = new Purchase("d", "Ann", lines(RADIO));

    assertThat(purchases.insertIfAbsent(first)).isTrue();
    assertThat(purchases.insertIfAbsent(new Purchase("d", "Bob", lines(TV, TV)))).isFalse();
    assertThat(purchases.find("d")).contains(first);
  }

  @Test
  void superColumnsHaveSeveralNamesAndDynamicColumns() {
    Repository<Flight> flights = mapper.repository(Flight.class);
    LocalDate day = LocalDate.of(2030, 1, 2);
    Seat front = new Seat(1, "A");
    Seat back = new Seat(9, "C");
    Flight before =
        flights.insert(
            new Flight(
                "JL1",
                day,
                Map.of("pilots", 2),
                Map.of(
                    front,
                    new Guest("Ann", Map.of("meal", "fish")),
                    back,
                    new Guest("Bob", Map.of()))));
    assertThat(flights.find("JL1", day).orElseThrow().seats().keySet())
        .containsExactly(back, front);

    Flight after =
        flights.update(
            before,
            new Flight(
                "JL1",
                day,
                Map.of("cabin", 4),
                Map.of(front, new Guest("Ann", Map.of("drink", "tea")))));

    assertThat(flights.scan().list()).containsExactly(after);
  }

  @Test
  void aSuperColumnMayBeOneValue() {
    Repository<Scores> scores = mapper.repository(Scores.class);

    scores.save(new Scores("go", Map.of(1, 0.5, 2, 6.5)));

    assertThat(scores.find("go").orElseThrow().rounds())
        .containsExactly(entry(2, 6.5), entry(1, 0.5));
    assertThat(cql(server, "SELECT round, round_value FROM %s.scores")).hasSize(2);
  }

  @Test
  void aClassWithANameSlicesTheSameTable() {
    @SuperColumnFamily("purchase")
    record PurchaseLine(
        @Key String id, @SuperColumnName @Column("lines") int number, String item, int quantity) {}
    purchases.save(new Purchase("e", "Ann", lines(RADIO, TV)));
    purchases.save(new Purchase("f", "Ann", lines()));
    Repository<PurchaseLine> single = mapper.repository(PurchaseLine.class);

    assertThat(single.slice("e").from(2).list()).containsExactly(new PurchaseLine("e", 2, "TV", 2));
    assertThat(single.slice("f").list()).isEmpty();
    assertThat(single.slice("f").count()).isZero();
  }

  @Test
  void anEntityIsReadWholeWhateverThePageSize() {
    Purchase large = purchases.save(generation("large", 1, 6_000));
    Repository<Purchase> paged = purchases.with(PageSize.of(2));

    assertThat(paged.find("large")).contains(large);
    assertThat(paged.scan().stream().filter(purchase -> purchase.id().equals("large")))
        .containsExactly(large);
    assertThat(
            paged
                .query("SELECT DISTINCT id FROM {table} WHERE id = ?", "large")
                .page(1, null)
                .items())
        .containsExactly(large);
    purchases.delete(large);
  }

  @Test
  void pagesGiveEachEntityOnceThoughItsRowsSpanThem() {
    List<Purchase> saved =
        List.of(purchases.save(generation("p5", 1, 5)), purchases.save(generation("p3", 1, 3)));
    Results<Purchase> both = purchases.query("SELECT * FROM {table} WHERE id IN ('p3', 'p5')");

    for (int size = 1; size <= 9; size++) {
      Page<Purchase> page = both.page(size, null);
      List<Purchase> found = new ArrayList<>(page.items());
      while (page.hasNext()) {
        page = both.page(size, page.next().orElseThrow());
        found.addAll(page.items());
      }
      assertThat(found).containsExactlyInAnyOrderElementsOf(saved);
    }
    saved.forEach(purchases::delete);
  }

  @Test
  void anEntityThatIsBeingReplacedIsNeverReadHalfOldAndHalfNew() {
    purchases.save(generation("torn", 0));
    ExecutorService threads = Executors.newFixedThreadPool(2);
    try {
      CompletableFuture<Void> writers =
          CompletableFuture.allOf(
              IntStream.of(0, 1)
                  .mapToObj(
                      writer ->
                          CompletableFuture.runAsync(
                              () ->
                                  IntStream.range(1, 80)
                                      .forEach(
                                          i -> purchases.save(generation("torn", 2 * i + writer))),
                              threads))
                  .toArray(CompletableFuture<?>[]::new));
      Set<String> seen = new HashSet<>();
      while (!writers.isDone()) {
        Purchase read = purchases.with(PageSize.of(3)).find("torn").orElseThrow();
        assertThat(read).isEqualTo(generation("torn", Integer.parseInt(read.customer())));
        seen.add(read.customer());
      }
      writers.join();
      assertThat(seen).hasSizeGreaterThan(1);
    } finally {
      threads.shutdown();
    }
  }

  /** Each generation has its own number of lines, and its own value in each. */
  private static Purchase generation(String id, int generation) {
    return generation(id, generation, generation * 7 % 23);
  }

  private static Purchase generation(String id, int generation, int size) {
    return new Purchase(
        id,
        "" + generation,
        lines(Collections.nCopies(size, new Line("RX", generation)).toArray(Line[]::new)));
  }
}
