package io.colonnade.it.mapper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.driver.InvalidQueryException;
import io.colonnade.driver.Page;
import io.colonnade.driver.PageSize;
import io.colonnade.it.harness.OnBothServers;
import io.colonnade.it.harness.Server;
import io.colonnade.it.mapper.Shop.Stock;
import io.colonnade.mapper.Key;
import io.colonnade.mapper.Mapper;
import io.colonnade.mapper.MappingException;
import io.colonnade.mapper.Repository;
import io.colonnade.mapper.Results;
import io.colonnade.mapper.Slice;
import io.colonnade.mapper.SuperColumnFamily;
import io.colonnade.mapper.SuperColumnName;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;

@OnBothServers
class SliceTest {
  @SuperColumnFamily
  record Reading(
      @SuperColumnName(2) int hour,
      @Key(2) int sensor,
      @Key(1) String site,
      @SuperColumnName(value = 1, descending = true) int day) {}

  @SuperColumnFamily
  record Event(@Key String id, @SuperColumnName Instant at) {}

  private static final List<String> CITIES =
      List.of("Kobe", "Kyoto", "Nara", "Osaka", "Tokyo", "Yokohama");

  private static Mapper mapper;
  private static Repository<Stock> stock;

  @Parameter Server server;

  @BeforeParameterizedClassInvocation
  static void createTables(Server server) {
    mapper = Shop.mapper(server);
    stock = mapper.repository(Stock.class);
    fill("RX");
  }

  private static void fill(String item) {
    stock.saveAll(CITIES.stream().map(city -> new Stock(item, city, city.length()))).orThrow();
  }

  private static List<String> cities(Results<Stock> results) {
    return results.list().stream().map(Stock::warehouse).toList();
  }

  @Test
  void boundsRunFromLowToHighInBothDirections() {
    Slice<Stock> row = stock.slice("RX");

    assertThat(stock.find("RX", "Tokyo")).contains(new Stock("RX", "Tokyo", 5));
    assertThat(cities(row.from("Kyoto").to("Tokyo")))
        .containsExactly("Kyoto", "Nara", "Osaka", "Tokyo");
    assertThat(cities(row.after("Kyoto").before("Tokyo"))).containsExactly("Nara", "Osaka");
    assertThat(cities(row.from("Kobe").to("Tokyo").reversed().limit(2)))
        .containsExactly("Tokyo", "Osaka");
    assertThat(row.from("Tokyo").to("Kobe").list()).isEmpty();
    assertThat(row.reversed().first().map(Stock::warehouse)).contains("Yokohama");
    assertThat(row.after("Nara").count()).isEqualTo(3);
    assertThat(stock.slice("none").first()).isEmpty();
  }

  @Test
  void everyFormReadsAcrossPages() {
    Slice<Stock> row = stock.with(PageSize.of(2)).slice("RX");

    assertThat(cities(row)).isEqualTo(CITIES);
    assertThat(row.listAsync().join()).extracting(Stock::warehouse).isEqualTo(CITIES);
    assertThat(row.stream().map(Stock::warehouse)).isEqualTo(CITIES);
    assertThat(stock.with(PageSize.of(2)).scan().stream().filter(s -> s.item().equals("RX")))
        .hasSize(6);
  }

  @Test
  void aFullLastPageSaysThatThereIsNoMore() {
    Page<Stock> first = stock.slice("RX").page(3, null);
    Page<Stock> last = stock.slice("RX").pageAsync(3, first.next().orElseThrow()).join();

    assertThat(first.items()).extracting(Stock::warehouse).isEqualTo(CITIES.subList(0, 3));
    assertThat(last.items()).extracting(Stock::warehouse).isEqualTo(CITIES.subList(3, 6));
    assertThat(last.next()).isEmpty();
    assertThatThrownBy(() -> stock.slice("TV").page(3, first.next().orElseThrow()))
        .isInstanceOf(InvalidQueryException.class);
  }

  @Test
  void aLimitHoldsOverAllPages() {
    Slice<Stock> four = stock.slice("RX").reversed().limit(4);

    Page<Stock> last = four.page(3, four.page(3, null).next().orElseThrow());

    assertThat(last.items()).extracting(Stock::warehouse).containsExactly("Nara");
    assertThat(last.next()).isEmpty();
  }

  @Test
  void deletesARange() {
    fill("gone");

    stock.slice("gone").after("Kobe").to("Tokyo").delete();

    assertThat(cities(stock.slice("gone"))).containsExactly("Kobe", "Yokohama");
    assertThatThrownBy(stock.slice("gone").limit(1)::delete).isInstanceOf(MappingException.class);
  }

  @Test
  void severalNamesSortAsDeclared() {
    Repository<Reading> readings = mapper.repository(Reading.class);
    readings
        .saveAll(
            IntStream.of(11, 12, 21, 22, 31, 32)
                .mapToObj(n -> new Reading(n % 10, 7, "roof", n / 10)))
        .orThrow();
    Function<Slice<Reading>, List<Integer>> read =
        slice -> slice.stream().map(r -> r.day() * 10 + r.hour()).toList();
    Slice<Reading> row = readings.slice("roof", 7);

    assertThat(read.apply(row)).containsExactly(31, 32, 21, 22, 11, 12);
    assertThat(read.apply(row.reversed())).containsExactly(12, 11, 22, 21, 32, 31);
    assertThat(read.apply(row.from(1, 2).to(2))).containsExactly(21, 22, 12);
    assertThat(read.apply(readings.slice("roof", 7, 2).from(2))).containsExactly(22);
    assertThat(read.apply(readings.slice("roof", 7, 2).reversed())).containsExactly(22, 21);
    assertThat(readings.find("roof", 7, 3, 1)).contains(new Reading(1, 7, "roof", 3));
    assertThatThrownBy(() -> readings.slice("roof")).hasMessageContaining("(site, sensor)");
  }

  @Test
  void aTimeThatWouldLoseDigitsIsRefusedAsAKeyAndExactAsABound() {
    Repository<Event> events = mapper.repository(Event.class);
    Event first = events.save(new Event("e", Instant.ofEpochMilli(1)));
    Event second = events.save(new Event("e", Instant.ofEpochMilli(2)));
    Instant between = first.at().plusNanos(500);

    assertThatThrownBy(() -> events.save(new Event("e", between)))
        .hasMessageContainingAll("Event.at", "ExactInstant");
    assertThat(events.slice("e").from(between).list()).containsExactly(second);
    assertThat(events.slice("e").before(between).list()).containsExactly(first);
  }
}
