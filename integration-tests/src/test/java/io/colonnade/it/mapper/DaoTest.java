package io.colonnade.it.mapper;

import static io.colonnade.it.mapper.Shop.lines;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.InvalidQueryException;
import io.colonnade.driver.Option;
import io.colonnade.it.harness.OnBothServers;
import io.colonnade.it.harness.Server;
import io.colonnade.it.mapper.Shop.Account;
import io.colonnade.it.mapper.Shop.Item;
import io.colonnade.it.mapper.Shop.Line;
import io.colonnade.it.mapper.Shop.Purchase;
import io.colonnade.it.mapper.Shop.Stock;
import io.colonnade.mapper.Consistency;
import io.colonnade.mapper.Delete;
import io.colonnade.mapper.Find;
import io.colonnade.mapper.Insert;
import io.colonnade.mapper.Mapper;
import io.colonnade.mapper.MappingException;
import io.colonnade.mapper.Query;
import io.colonnade.mapper.Repository;
import io.colonnade.mapper.Save;
import io.colonnade.mapper.Slice;
import io.colonnade.mapper.Update;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;

@OnBothServers
class DaoTest {
  interface Crud<T, K> {
    @Find
    Optional<T> find(K key);

    @Save
    T save(T entity);

    @Delete
    CompletableFuture<Void> delete(T entity);
  }

  interface Catalog extends Crud<Item, String> {
    @Find(Item.class)
    boolean has(String code);

    @Insert
    boolean claim(Item item);

    @Update
    void update(Item before, Item after);

    @Insert
    void add(Stock stock);

    @Find
    List<Stock> stockOf(String item);

    @Find
    Slice<Stock> slice(String item);

    @Find
    CompletionStage<Optional<Stock>> stockAt(String item, String warehouse);

    @Delete(Stock.class)
    void remove(String item, String warehouse);

    @Update
    Account modify(String id, UnaryOperator<Account> function);

    @Query("SELECT * FROM {table} WHERE item = :item AND warehouse >= :firstCity")
    Stream<Stock> from(String firstCity, String item);

    @Query("SELECT sum(quantity) FROM {keyspace}.stock WHERE item = ?")
    long total(String item);

    @Query("SELECT DISTINCT id FROM {table} WHERE id IN ?")
    CompletableFuture<List<Purchase>> purchases(List<String> ids);

    @Query("UPDATE {keyspace}.stock SET quantity = ? WHERE item = ? AND warehouse = ? IF EXISTS")
    boolean recount(int quantity, String item, String warehouse);

    Repository<Account> accounts();

    default Account open(String id) {
      return accounts().save(new Account(id, 0, 0));
    }
  }

  /** No server makes a plain write at SERIAL, so a refusal shows which level was used. */
  @Consistency(write = ConsistencyLevel.SERIAL)
  interface Levels {
    @Save
    void atInterfaceLevel(Item item);

    @Save
    @Consistency(write = ConsistencyLevel.ALL)
    void atMethodLevel(Item item, Option... options);
  }

  interface Wrong {
    @Find
    Optional<Item> wrongType(int code);

    @Find
    Optional<Stock> swapped(String warehouse, String item);

    @Find
    List<Item> notASlice(String code);

    @Save
    Stock wrongResult(Item item);

    @Query("SELECT nothing FROM {keyspace}.item")
    List<String> unknownColumn();

    @Query("SELECT name FROM {keyspace}.item WHERE code = ?")
    List<String> wrongMarker(Instant code);

    @Query("SELECT name FROM {keyspace}.item WHERE code = ?")
    List<String> tooFew();

    @Query("SELECT name FROM {keyspace}.item")
    List<Integer> wrongColumn();

    void unmarked();
  }

  private static Mapper mapper;
  private static Catalog catalog;

  @Parameter Server server;

  @BeforeParameterizedClassInvocation
  static void createTables(Server server) {
    mapper = Shop.mapper(server);
    catalog = mapper.dao(Catalog.class);
  }

  @Test
  void entityMethodsStandForTheRepositorys() {
    Item radio = catalog.save(new Item("RX", "Radio", 1, Map.of()));

    assertThat(catalog.claim(radio.withPrice(9))).isFalse();
    catalog.update(radio, radio.withPrice(2));
    assertThat(catalog.find("RX")).contains(radio.withPrice(2));
    assertThat(catalog.delete(radio).join()).isNull();
    assertThat(catalog.has("RX")).isFalse();
    catalog.open("ann");
    assertThat(catalog.modify("ann", account -> account.plus(5)).points()).isEqualTo(5);
    assertThat(new HashSet<>(List.of(catalog, catalog))).hasSize(1);
    assertThat(catalog).isNotEqualTo(mapper.dao(Catalog.class)).asString().contains("Catalog");
  }

  @Test
  void queriesBindTheirParameters() {
    Stock kobe = new Stock("TV", "Kobe", 1);
    Stock nara = new Stock("TV", "Nara", 2);
    Stream.of(kobe, nara, new Stock("TV", "Oita", 4)).forEach(catalog::add);
    catalog.remove("TV", "Oita");
    Purchase purchase =
        mapper
            .repository(Purchase.class)
            .save(new Purchase("p", "Ann", lines(new Line("TV", 1), new Line("RX", 2))));

    assertThat(catalog.stockOf("TV")).containsExactly(kobe, nara);
    assertThat(catalog.slice("TV").reversed().first()).contains(nara);
    assertThat(catalog.stockAt("TV", "Kobe"))
        .isCompletedWithValueMatchingWithin(Optional.of(kobe)::equals, Duration.ofMinutes(1));
    assertThat(catalog.from("L", "TV")).containsExactly(nara);
    assertThat(catalog.purchases(List.of("p", "q")).join()).containsExactly(purchase);
    assertThat(catalog.recount(10, "TV", "Kobe")).isTrue();
    assertThat(catalog.recount(10, "TV", "Oita")).isFalse();
    assertThat(catalog.total("TV")).isEqualTo(12);
  }

  @Test
  void theCallsConsistencyWinsOverTheMethodsAndThatOverTheInterfaces() {
    Levels levels = mapper.dao(Levels.class);
    Item item = new Item("L", "", 1, Map.of());

    assertThatThrownBy(() -> levels.atInterfaceLevel(item))
        .isInstanceOf(InvalidQueryException.class);
    assertThatThrownBy(() -> levels.atMethodLevel(item, ConsistencyLevel.SERIAL))
        .isInstanceOf(InvalidQueryException.class);
    levels.atMethodLevel(item);
    assertThat(catalog.has("L")).isTrue();
  }

  @Test
  void everyWrongMethodIsReportedWhenTheDaoIsBuilt() {
    assertThatThrownBy(() -> mapper.dao(Wrong.class))
        .isInstanceOf(MappingException.class)
        .hasMessageContainingAll(
            "9 problems",
            "wrongType: it takes (int), but the key is (String code)",
            "swapped: it takes [warehouse, item], but the key's order is [item, warehouse]",
            "notASlice: a key finds one Item",
            "wrongResult: it must return Item",
            "unknownColumn: the server refused",
            "wrongMarker: the marker code is text, but parameter 1 is Instant",
            "tooFew: its statement takes 1 values",
            "wrongColumn: its result does not fit",
            "unmarked: it needs one of");
  }
}
