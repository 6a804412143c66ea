package io.colonnade.mapper.docs;

import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.Page;
import io.colonnade.driver.Replication;
import io.colonnade.driver.Session;
import io.colonnade.mapper.ColumnFamily;
import io.colonnade.mapper.Consistency;
import io.colonnade.mapper.DynamicColumns;
import io.colonnade.mapper.Find;
import io.colonnade.mapper.Key;
import io.colonnade.mapper.Mapper;
import io.colonnade.mapper.Query;
import io.colonnade.mapper.Repository;
import io.colonnade.mapper.SuperColumnFamily;
import io.colonnade.mapper.SuperColumnName;
import io.colonnade.mapper.SuperColumns;
import io.colonnade.mapper.Version;
import io.colonnade.node.LocalCluster;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The code of docs/mapping.md. */
class MappingGuideTest {
  @ColumnFamily("item")
  record Item(
      @Key String code, String name, int price, @DynamicColumns Map<String, String> extra) {}

  @SuperColumnFamily("stock")
  record Stock(@Key String item, @SuperColumnName String warehouse, int quantity) {}

  @SuperColumnFamily("purchase")
  record Purchase(@Key String id, String customer, @SuperColumns SortedMap<Integer, Line> lines) {}

  record Line(String item, int quantity) {}

  @ColumnFamily("account")
  record Account(@Key String id, long points, @Version long version) {}

  interface Catalog {
    @Find
    Optional<Item> item(String code);

    @Find
    @Consistency(read = ConsistencyLevel.ONE)
    CompletableFuture<List<Stock>> stockOf(String item);

    @Query("SELECT sum(quantity) FROM {keyspace}.stock WHERE item = ?")
    long inStock(String item);
  }

  private static LocalCluster cluster;
  private static Session session;
  private static Mapper mapper;
  private static Repository<Item> items;
  private static Repository<Stock> stock;

  @BeforeAll
  static void start() {
    cluster = LocalCluster.start(1);
    session = Session.connect(cluster.contactPoint());
    mapper = Mapper.builder(session).keyspace("shop").createSchema(Replication.factor(1)).build();
    items = mapper.repository(Item.class);
    stock = mapper.repository(Stock.class);
  }

  @AfterAll
  static void stop() {
    session.close();
    cluster.close();
  }

  @Test
  void firstEntity() {
    Mapper mapper =
        Mapper.builder(session).keyspace("shop").createSchema(Replication.factor(1)).build();
    Repository<Item> items = mapper.repository(Item.class);

    items.save(new Item("RX", "Radio", 4800, Map.of("discount", "10%")));
    Optional<Item> radio = items.with(ConsistencyLevel.ONE).find("RX");

    assertThat(radio.map(Item::price)).contains(4800);
  }

  @Test
  void changesAndBatches() {
    Repository<Purchase> purchases = mapper.repository(Purchase.class);
    purchases.save(new Purchase("P-1", "Ann", new TreeMap<>(Map.of(1, new Line("RX", 1)))));

    items.change("TV").set(Item::price, 3900).put(Item::extra, "discount", "20%").apply();
    purchases.change("P-1").put(Purchase::lines, 2, new Line("TV", 1)).apply();

    assertThat(items.find("TV")).contains(new Item("TV", null, 3900, Map.of("discount", "20%")));
    assertThat(purchases.find("P-1").orElseThrow().lines()).containsOnlyKeys(1, 2);

    mapper.batch().deleteByKey(items, "TV").save(stock, new Stock("TV", "Kobe", 0)).apply();

    assertThat(items.exists("TV")).isFalse();
    assertThat(stock.exists("TV", "Kobe")).isTrue();
  }

  @Test
  void slicesQueriesAndDaos() {
    stock
        .saveAll(Stream.of("Fukuoka", "Kobe", "Tokyo").map(city -> new Stock("RX", city, 2)))
        .orThrow();

    List<Stock> some = stock.slice("RX").from("Kobe").to("Tokyo").reversed().limit(10).list();
    Page<Stock> first = stock.slice("RX").page(2, null);
    Page<Stock> second = stock.slice("RX").page(2, first.next().orElseThrow());

    assertThat(some).extracting(Stock::warehouse).containsExactly("Tokyo", "Kobe");
    assertThat(second.items()).containsExactly(some.get(0));

    record Total(String item, long units) {}
    String cql = "SELECT item, sum(quantity) AS units FROM {keyspace}.stock WHERE item = ?";
    Optional<Total> total = mapper.query(Total.class, cql, "RX").first();

    assertThat(total).contains(new Total("RX", 6));
    Catalog catalog = mapper.dao(Catalog.class);
    assertThat(catalog.inStock("RX")).isEqualTo(6);
    assertThat(catalog.stockOf("RX").join()).hasSize(3);
    assertThat(catalog.item("none")).isEmpty();
  }

  @Test
  void versions() {
    Repository<Account> accounts = mapper.repository(Account.class);

    accounts.save(new Account("ann", 0, 0));
    accounts.modify("ann", a -> new Account(a.id(), a.points() + 5, a.version()));

    assertThat(accounts.find("ann").map(Account::points)).contains(5L);
  }
}
