package io.colonnade.it.mapper;

import static io.colonnade.it.mapper.Shop.cql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.driver.BulkResult;
import io.colonnade.driver.ColumnInfo;
import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.InvalidQueryException;
import io.colonnade.driver.Row;
import io.colonnade.driver.WriteTimestamp;
import io.colonnade.it.harness.OnBothServers;
import io.colonnade.it.harness.Server;
import io.colonnade.it.mapper.Shop.Item;
import io.colonnade.it.mapper.Shop.Stock;
import io.colonnade.mapper.Change;
import io.colonnade.mapper.ColumnFamily;
import io.colonnade.mapper.Consistency;
import io.colonnade.mapper.Counter;
import io.colonnade.mapper.Default;
import io.colonnade.mapper.EntityBatch;
import io.colonnade.mapper.EntityNotFoundException;
import io.colonnade.mapper.Key;
import io.colonnade.mapper.Mapper;
import io.colonnade.mapper.MappingException;
import io.colonnade.mapper.Repository;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;

@OnBothServers
class RepositoryTest {
  @ColumnFamily
  record Note(
      @Key long id, String text, Integer stars, List<String> tags, @Default("3") int rank) {}

  @ColumnFamily
  record Tag(@Key String name) {}

  @ColumnFamily
  record Views(@Key String page, @Counter long hits, @Counter long likes) {}

  private static Mapper mapper;
  private static Repository<Item> items;
  private static Repository<Note> notes;

  @Parameter Server server;

  @BeforeParameterizedClassInvocation
  static void createTables(Server server) {
    mapper = Shop.mapper(server);
    items = mapper.repository(Item.class);
    notes = mapper.repository(Note.class);
  }

  @Test
  void anAsyncUpdateDoesNotOvertakeLaterWrites() {
    Item saved = items.save(new Item("overtaken", "Radio", 1, Map.of()));
    Item deleted = items.save(new Item("withdrawn", "Radio", 1, Map.of()));

    CompletableFuture.allOf(
            items.updateAsync(saved, saved.withPrice(2)),
            items.saveAsync(saved.withPrice(3)),
            // Its read may already see the delete.
            items.updateAsync(deleted, deleted.withPrice(2)).exceptionally(notFound -> deleted),
            items.deleteAsync(deleted))
        .join();

    assertThat(items.find("overtaken")).contains(saved.withPrice(3));
    assertThat(items.find("withdrawn")).isEmpty();
  }

  @Test
  void savesFindsAndDeletes() {
    Item radio = new Item("RX", "Radio", 4800, Map.of("discount", "10%"));

    assertThat(items.save(radio)).isSameAs(radio);
    assertThat(items.with(ConsistencyLevel.ALL).find("RX")).contains(radio);
    assertThat(items.findAsync("RX").join()).contains(radio);
    assertThat(items.exists("RX")).isTrue();
    Row row = cql(server, "SELECT * FROM %s.item WHERE code = 'RX'").get(0);
    assertThat(row.columns())
        .extracting(ColumnInfo::name)
        .containsExactlyInAnyOrder("code", "name", "price", "extra");
    assertThat(row.getMap("extra", String.class, String.class)).isEqualTo(radio.extra());

    items.delete(radio);
    assertThat(items.find("RX")).isEmpty();
    assertThat(items.exists("RX")).isFalse();
  }

  @Test
  void saveMakesTheRowEqualTheObject() {
    items.save(new Item("S", "Old", 1, Map.of("a", "1", "b", "2")));

    Item replacement = items.save(new Item("S", null, 2, Map.of("c", "3")));

    assertThat(items.find("S")).contains(replacement);
  }

  @Test
  void insertWritesNoTombstones() {
    items.insert(new Item("I", null, 2, Map.of("new", "1")));

    // A tombstone would hide this older write.
    items.with(WriteTimestamp.ofMicros(5)).save(new Item("I", "Older", 1, Map.of("old", "2")));

    assertThat(items.find("I")).contains(new Item("I", "Older", 2, Map.of("new", "1", "old", "2")));
  }

  @Test
  void updateWritesOnlyTheDifference() {
    Item before =
        items.save(new Item("U", "Radio", 10, Map.of("gone", "1", "kept", "2", "changed", "3")));
    items
        .change("U")
        .set(Item::name, "Theirs")
        .put(Item::extra, "theirs", "4")
        .put(Item::extra, "kept", "5")
        .apply();

    items.update(
        before, new Item("U", "Radio", 20, Map.of("kept", "2", "changed", "6", "added", "7")));

    assertThat(items.find("U"))
        .contains(
            new Item(
                "U",
                "Theirs",
                20,
                Map.of("theirs", "4", "kept", "5", "changed", "6", "added", "7")));
  }

  @Test
  void updateClearsWhatBecameNullAndRefusesANewKey() {
    Note before = notes.save(new Note(20, "text", 4, List.of("a"), 1));

    notes.update(before, new Note(20, null, 4, null, 1));

    assertThat(notes.find(20)).contains(new Note(20, null, 4, List.of(), 1));
    assertThatThrownBy(() -> notes.update(before, new Note(21, "text", 4, null, 1)))
        .hasMessageContaining("key of a Note cannot change");
  }

  @Test
  void updateDoesNotRevivePartOfADeletedEntity() {
    Item item = items.save(new Item("D", "Radio", 10, Map.of()));
    items.deleteByKey("D");

    assertThatThrownBy(() -> items.with(ConsistencyLevel.ONE).update(item, item.withPrice(5)))
        .isInstanceOf(EntityNotFoundException.class);
    assertThat(items.exists("D")).isFalse();
  }

  @Test
  void anEntityWithOnlyItsKeyExists() {
    Repository<Tag> tags = mapper.repository(Tag.class);

    tags.save(new Tag("saved"));
    tags.insert(new Tag("inserted"));

    assertThat(tags.scan().list()).containsExactlyInAnyOrder(new Tag("saved"), new Tag("inserted"));
  }

  @Test
  void absentValuesAreNullEmptyOrTheirDefault() {
    cql(server, "INSERT INTO %s.note (id) VALUES (1)");
    cql(server, "INSERT INTO %s.item (code) VALUES ('no price')");

    assertThat(notes.find(1L)).contains(new Note(1, null, null, List.of(), 3));
    assertThatThrownBy(() -> items.find("no price"))
        .isInstanceOf(MappingException.class)
        .hasMessageContainingAll("Item.price", "null", "@Default");
  }

  @Test
  void keysWidenWithoutLossAndAWrongOneIsNamed() {
    Note note = notes.save(new Note(5, "five", null, List.of(), 0));

    assertThat(notes.find(5)).contains(note);
    assertThatThrownBy(() -> notes.find("5"))
        .hasMessageContainingAll("Note.id", "column id", "bigint", "java.lang.String");
    assertThatThrownBy(() -> notes.find(5.5))
        .hasMessageContainingAll("column id", "bigint", "Double");
    assertThatThrownBy(() -> notes.find(5, 6)).hasMessageContaining("(id), but 2 values");
    assertThatThrownBy(() -> items.save(new Item(null, "x", 1, Map.of())))
        .hasMessageContainingAll("Item.code", "null");
    assertThat(notes.findAsync((Object) null)).isCompletedExceptionally();
  }

  @Test
  void insertIfAbsentHasOneWinner() {
    assertThat(items.insertIfAbsent(new Item("C", "First", 1, Map.of("a", "b")))).isTrue();
    assertThat(items.insertIfAbsent(new Item("C", "Second", 2, Map.of()))).isFalse();

    assertThat(items.find("C")).contains(new Item("C", "First", 1, Map.of("a", "b")));
  }

  @Test
  void insertIfAbsentOutlivesTheDeleteJustBeforeIt() {
    for (int i = 0; i < 30; i++) {
      items.deleteByKey("again");
      assertThat(items.insertIfAbsent(new Item("again", "", i, Map.of()))).isTrue();
      assertThat(items.find("again").map(Item::price)).contains(i);
    }
  }

  @Test
  void aChangeTakesEffectInProgramOrder() {
    items.save(new Item("P", "Radio", 1, Map.of("a", "1", "b", "2")));

    items
        .change("P")
        .remove(Item::extra, "a")
        .put(Item::extra, "a", "0")
        .put("extra", "b", "9")
        .remove("extra", "b")
        .set(Item::price, 7)
        .set("name", null)
        .apply();
    assertThat(items.find("P")).contains(new Item("P", null, 7, Map.of("a", "0")));

    items
        .change("P")
        .set(Item::extra, Map.of("x", "9", "y", "9"))
        .put(Item::extra, "x", "1")
        .remove(Item::extra, "y")
        .apply();
    assertThat(items.find("P").orElseThrow().extra()).isEqualTo(Map.of("x", "1"));
  }

  @Test
  void aWrongChangeIsRefused() {
    Change<Item> change = items.change("W");

    assertThatThrownBy(() -> change.set(Item::code, "other").apply())
        .hasMessageContainingAll("Item.code", "@Key");
    assertThatThrownBy(() -> change.set(Item::price, null).apply())
        .hasMessageContainingAll("Item.price", "null");
    assertThatThrownBy(() -> change.set("price", "free").apply())
        .hasMessageContainingAll("Item.price", "String");
    assertThatThrownBy(() -> change.set("price", 1L << 40).apply())
        .hasMessageContainingAll("Item.price", "loss");
    assertThatThrownBy(() -> change.set("cost", 1))
        .hasMessageContaining("[code, name, price, extra]");
    assertThatThrownBy(() -> change.set(item -> item.price() + 1, 1))
        .hasMessageContaining("not a lambda");
    assertThat(items.exists("W")).isFalse();
  }

  @Test
  void countersAreOnlyAddedTo() {
    Repository<Views> views = mapper.repository(Views.class);

    views.change("home").add(Views::hits, 2).add(Views::hits, 3).apply();
    views.change("home").add(Views::hits, -1).apply();

    assertThat(views.find("home")).contains(new Views("home", 4, 0));
    assertThatThrownBy(() -> views.save(new Views("home", 1, 1)))
        .hasMessageContaining("only be added to");
    views.deleteByKey("home");
    assertThat(views.find("home")).isEmpty();
  }

  @Test
  void saveAllReportsEachFailureAndFindAllKeepsTheOrder() {
    List<Item> all =
        IntStream.range(0, 400)
            .mapToObj(i -> new Item(i == 7 || i == 300 ? "" : "bulk" + i, "", i, Map.of()))
            .toList();

    BulkResult<Item> result = items.saveAllAsync(all).join();

    assertThat(result.succeeded()).isEqualTo(398);
    assertThat(result.failures())
        .extracting(BulkResult.Failure::item)
        .containsExactly(all.get(7), all.get(300));
    List<Integer> order = new ArrayList<>(IntStream.range(0, 400).boxed().toList());
    Collections.shuffle(order, new Random(1));
    assertThat(items.findAll(order.stream().map(i -> "bulk" + i).toList()))
        .extracting(Item::price)
        .containsExactlyElementsOf(order.stream().filter(i -> i != 7 && i != 300).toList());
    assertThat(items.findAll(List.of())).isEmpty();
  }

  @Test
  void aBatchChangesSeveralEntitiesInOrder() {
    Repository<Stock> stock = mapper.repository(Stock.class);
    Item first = items.save(new Item("B1", "", 1, Map.of("a", "1")));
    items.save(new Item("B2", "", 9, Map.of()));
    items.save(new Item("B3", "", 9, Map.of()));

    mapper
        .batch()
        .update(items, first, first.withPrice(2))
        .deleteByKey(items, "B2")
        .save(items, new Item("B2", "Back", 3, Map.of()))
        .change(items.change("B2").set(Item::price, 1))
        .insert(stock.with(ConsistencyLevel.ALL), new Stock("B2", "Kobe", 4))
        .deleteByKey(items, "B3")
        .apply();

    assertThat(items.findAll(List.of("B1", "B2", "B3")))
        .containsExactly(first.withPrice(2), new Item("B2", "Back", 1, Map.of()));
    assertThat(stock.findAll(List.of(List.of("B2", "Kobe"))))
        .containsExactly(new Stock("B2", "Kobe", 4));
  }

  @Test
  void aBatchWithABadMemberWritesNothing() {
    EntityBatch batch =
        mapper.batch().save(items, new Item("B4", "", 1, Map.of())).deleteByKey(notes, "wrong");

    assertThatThrownBy(batch::apply).hasMessageContaining("Note.id");
    assertThat(items.exists("B4")).isFalse();
  }

  @Test
  void anyResultMapsToAClassOrAValue() {
    record Label(String name, long cost) {}
    Item item = items.save(new Item("Q", "Radio", 7, Map.of("a", "b")));

    assertThat(items.query("SELECT * FROM {table} WHERE code = ?", "Q").list())
        .containsExactly(item);
    assertThat(
            mapper
                .query(
                    Label.class,
                    "SELECT price AS cost, name FROM {keyspace}.item WHERE code = ?",
                    "Q")
                .first())
        .contains(new Label("Radio", 7));
    assertThat(
            mapper
                .query(long.class, "SELECT count(*) FROM {keyspace}.item WHERE code = 'Q'")
                .listAsync()
                .join())
        .containsExactly(1L);
    assertThatThrownBy(
            items.query("SELECT code, name AS price FROM {table} WHERE code = 'Q'")::list)
        .hasMessageContainingAll("3 problems", "no column name", "price of the result is text");
  }

  @Test
  void theMostSpecificConsistencyWins() {
    @ColumnFamily("item")
    @Consistency(read = ConsistencyLevel.ONE, write = ConsistencyLevel.SERIAL)
    record Annotated(@Key String code, int price) {}
    // No server reads at ANY or makes a plain write at SERIAL, so a refusal shows which level was
    // used.
    Mapper atAny =
        Mapper.builder(server.session().with(ConsistencyLevel.ANY))
            .keyspace(server.keyspace())
            .build();
    Repository<Annotated> annotated = atAny.repository(Annotated.class);

    assertThatThrownBy(() -> atAny.repository(Item.class).find("L")).hasMessageContaining("ANY");
    assertThat(annotated.find("L")).isEmpty();
    assertThatThrownBy(() -> annotated.with(ConsistencyLevel.ANY).find("L"))
        .hasMessageContaining("ANY");
    assertThatThrownBy(() -> annotated.save(new Annotated("L", 1)))
        .isInstanceOf(InvalidQueryException.class);
    annotated.with(ConsistencyLevel.ALL).save(new Annotated("L", 1));
    assertThat(annotated.find("L")).isPresent();
  }
}
