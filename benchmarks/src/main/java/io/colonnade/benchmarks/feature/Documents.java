package io.colonnade.benchmarks.feature;

import io.colonnade.benchmarks.client.Client;
import io.colonnade.benchmarks.feature.Variant.Api;
import io.colonnade.benchmarks.feature.Variant.Form;
import io.colonnade.benchmarks.load.Load;
import io.colonnade.benchmarks.load.Operation;
import io.colonnade.benchmarks.load.Samples;
import io.colonnade.driver.Batch;
import io.colonnade.driver.Keyspace;
import io.colonnade.driver.PageSize;
import io.colonnade.driver.Result;
import io.colonnade.driver.Row;
import io.colonnade.driver.Session;
import io.colonnade.driver.Statement;
import io.colonnade.driver.columns.Column;
import io.colonnade.driver.columns.RowMutation;
import io.colonnade.driver.columns.SuperColumn;
import io.colonnade.driver.columns.SuperRowMutation;
import io.colonnade.mapper.ColumnFamily;
import io.colonnade.mapper.DynamicColumns;
import io.colonnade.mapper.Find;
import io.colonnade.mapper.Json;
import io.colonnade.mapper.Key;
import io.colonnade.mapper.Mapper;
import io.colonnade.mapper.Repository;
import io.colonnade.mapper.Save;
import io.colonnade.mapper.SuperColumnFamily;
import io.colonnade.mapper.SuperColumns;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Rows of many parts, which are written whole and read whole, half and half. */
final class Documents {
  @SuperColumnFamily("purchase")
  record Purchase(@Key String id, String customer, @SuperColumns SortedMap<Integer, Line> lines) {}

  record Line(String item, int quantity) {}

  @ColumnFamily("listing")
  record Listing(@Key String id, @DynamicColumns Map<String, String> extra) {}

  @ColumnFamily("document")
  record Document(@Key String id, @Json List<Line> body) {}

  interface Shop {
    @Save
    void save(Purchase purchase);

    @Save
    void save(Listing listing);

    @Save
    void save(Document document);

    @Save
    CompletableFuture<Purchase> saveAsync(Purchase purchase);

    @Save
    CompletableFuture<Listing> saveAsync(Listing listing);

    @Save
    CompletableFuture<Document> saveAsync(Document document);

    @Find
    Optional<Purchase> purchase(String id);

    @Find
    Optional<Listing> listing(String id);

    @Find
    Optional<Document> document(String id);

    @Find
    CompletableFuture<Optional<Purchase>> purchaseAsync(String id);

    @Find
    CompletableFuture<Optional<Listing>> listingAsync(String id);

    @Find
    CompletableFuture<Optional<Document>> documentAsync(String id);
  }

  /** What a repository and a DAO both offer. */
  private record Access<T>(
      Consumer<T> save,
      Function<T, CompletableFuture<T>> saveAsync,
      Function<String, Optional<T>> find,
      Function<String, CompletableFuture<Optional<T>>> findAsync) {}

  private final Session session;
  private final Keyspace keyspace;
  private final Mapper mapper;
  private final Shop shop;
  private final Load load;

  Documents(Session session, Mapper mapper, Load load) {
    this.session = session;
    this.keyspace = session.keyspace(Client.KEYSPACE);
    this.mapper = mapper;
    this.shop = mapper.dao(Shop.class);
    this.load = load;
  }

  Operation joined(Variant variant) {
    List<Line> lines = lines(variant.size());
    SortedMap<Integer, Line> content = new TreeMap<>();
    lines.forEach(line -> content.put(line.quantity(), line));
    return switch (variant.api()) {
      case CQL -> linesByHand(variant, lines);
      case COLUMNS -> superColumns(variant, lines);
      default ->
          entities(
              variant,
              Purchase.class,
              new Access<>(shop::save, shop::saveAsync, shop::purchase, shop::purchaseAsync),
              key -> new Purchase(id(variant, key), "customer", content));
    };
  }

  Operation dynamicColumns(Variant variant) {
    Map<String, String> content =
        IntStream.range(0, variant.size())
            .boxed()
            .collect(Collectors.toMap(i -> "column-" + i, i -> Samples.name(i)));
    return switch (variant.api()) {
      case CQL ->
          byHand(
              variant,
              key ->
                  Statement.of(
                      "INSERT INTO bench.listing (id, extra) VALUES (?, ?)",
                      id(variant, key),
                      content),
              "SELECT extra FROM bench.listing WHERE id = ?",
              rows -> content.equals(rows.get(0).getMap(0, String.class, String.class)));
      case COLUMNS -> columns(variant, content);
      default ->
          entities(
              variant,
              Listing.class,
              new Access<>(shop::save, shop::saveAsync, shop::listing, shop::listingAsync),
              key -> new Listing(id(variant, key), content));
    };
  }

  Operation json(Variant variant) {
    List<Line> content = lines(variant.size());
    return entities(
        variant,
        Document.class,
        new Access<>(shop::save, shop::saveAsync, shop::document, shop::documentAsync),
        key -> new Document(id(variant, key), content));
  }

  private <T> Operation entities(
      Variant variant, Class<T> type, Access<T> dao, LongFunction<T> entity) {
    Repository<T> all = mapper.repository(type);
    Access<T> via =
        variant.api() == Api.DAO
            ? dao
            : new Access<>(all::save, all::saveAsync, all::find, all::findAsync);
    return halfAndHalf(
        variant,
        Call.write(
            key -> via.save.accept(entity.apply(key)),
            key -> via.saveAsync.apply(entity.apply(key))),
        new Call<>(
            key -> via.find.apply(id(variant, key)),
            key -> via.findAsync.apply(id(variant, key)),
            (key, found) -> found.equals(Optional.of(entity.apply(key)))));
  }

  private Operation linesByHand(Variant variant, List<Line> lines) {
    session.execute(
        "CREATE TABLE IF NOT EXISTS bench.line"
            + " (id text, n int, item text, quantity int, PRIMARY KEY (id, n))");
    String insert = "INSERT INTO bench.line (id, n, item, quantity) VALUES (?, ?, ?, ?)";
    return byHand(
        variant,
        key -> {
          String id = id(variant, key);
          return Batch.of(
              lines.stream()
                  .map(line -> Statement.of(insert, id, line.quantity, line.item, line.quantity))
                  .toArray(Statement[]::new));
        },
        "SELECT item, quantity FROM bench.line WHERE id = ?",
        rows ->
            rows.stream()
                .map(row -> new Line(String.valueOf(row.getString(0)), row.getInt(1)))
                .toList()
                .equals(lines));
  }

  private Operation byHand(
      Variant variant, LongFunction<Statement> write, String select, Predicate<List<Row>> isRight) {
    Session unpaged = session.with(PageSize.UNPAGED);
    return halfAndHalf(
        variant,
        Call.write(
            key -> session.execute(write.apply(key)),
            key -> session.executeAsync(write.apply(key))),
        new Call<Result>(
            key -> unpaged.execute(select, id(variant, key)),
            key -> unpaged.executeAsync(select, id(variant, key)),
            (key, result) -> isRight.test(result.currentPage())));
  }

  private Operation superColumns(Variant variant, List<Line> lines) {
    var family =
        keyspace
            .superFamily("basket", String.class, Integer.class, String.class, String.class)
            .createIfAbsent();
    LongFunction<SuperRowMutation<Integer, String, String>> mutation =
        key -> {
          var row = family.mutate(id(variant, key));
          lines.forEach(line -> row.put(line.quantity, "item", line.item));
          return row;
        };
    return halfAndHalf(
        variant,
        Call.write(key -> mutation.apply(key).apply(), key -> mutation.apply(key).applyAsync()),
        new Call<List<SuperColumn<Integer, String, String>>>(
            key -> family.slice(id(variant, key)).list(),
            key -> family.slice(id(variant, key)).listAsync(),
            (key, found) ->
                found.stream()
                    .map(line -> new Line(line.columns().get(0).value(), line.name()))
                    .toList()
                    .equals(lines)));
  }

  private Operation columns(Variant variant, Map<String, String> content) {
    var family =
        keyspace.family("notes", String.class, String.class, String.class).createIfAbsent();
    LongFunction<RowMutation<String, String>> mutation =
        key -> {
          var row = family.mutate(id(variant, key));
          content.forEach(row::put);
          return row;
        };
    return halfAndHalf(
        variant,
        Call.write(key -> mutation.apply(key).apply(), key -> mutation.apply(key).applyAsync()),
        new Call<List<Column<String, String>>>(
            key -> family.slice(id(variant, key)).list(),
            key -> family.slice(id(variant, key)).listAsync(),
            (key, found) ->
                found.size() == content.size()
                    && found.stream().allMatch(c -> c.value().equals(content.get(c.name())))));
  }

  private Operation halfAndHalf(Variant variant, Call<?> write, Call<?> read) {
    int keys = Features.keysFor(variant.size());
    int inFlight = Math.min(32, keys);
    load.fill(write.as(Form.ASYNC, inFlight, keys), keys);
    return write
        .as(variant.form(), inFlight, keys)
        .halfAndHalf(read.as(variant.form(), inFlight, keys));
  }

  private static String id(Variant variant, long key) {
    return variant.size() + "-" + key;
  }

  private static List<Line> lines(int count) {
    return IntStream.range(0, count).mapToObj(i -> new Line(Samples.name(i), i)).toList();
  }
}
