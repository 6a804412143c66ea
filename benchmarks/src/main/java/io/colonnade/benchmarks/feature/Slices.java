package io.colonnade.benchmarks.feature;

import io.colonnade.benchmarks.client.Client;
import io.colonnade.benchmarks.load.Load;
import io.colonnade.benchmarks.load.Operation;
import io.colonnade.benchmarks.load.Samples;
import io.colonnade.driver.Session;
import io.colonnade.driver.Statement;
import io.colonnade.driver.columns.Column;
import io.colonnade.driver.columns.DynamicFamily;
import io.colonnade.mapper.Find;
import io.colonnade.mapper.Key;
import io.colonnade.mapper.Mapper;
import io.colonnade.mapper.Repository;
import io.colonnade.mapper.Slice;
import io.colonnade.mapper.SuperColumnFamily;
import io.colonnade.mapper.SuperColumnName;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/** Slices of one table, which all four interfaces read. Its rows are written one at a time. */
final class Slices {
  private static final int LIVE_BEHIND_TOMBSTONES = 10;

  @SuperColumnFamily("timeline")
  record Entry(@Key String key, @SuperColumnName int column1, String value) {}

  interface Timelines {
    @Find
    Slice<Entry> of(String key);
  }

  private final Session session;
  private final DynamicFamily<String, Integer, String> family;
  private final Repository<Entry> entries;
  private final Timelines dao;
  private final Load load;
  private final Set<String> filled = new HashSet<>();

  Slices(Session session, Mapper mapper, Load load) {
    this.session = session;
    this.load = load;
    family =
        session
            .keyspace(Client.KEYSPACE)
            .family("timeline", String.class, Integer.class, String.class)
            .createIfAbsent();
    entries = mapper.repository(Entry.class);
    dao = mapper.dao(Timelines.class);
  }

  Operation reversed(Variant variant) {
    return read(variant, 0, variant.size(), true);
  }

  /** The size is the number of deleted rows before the live ones. */
  Operation tombstones(Variant variant) {
    return read(variant, variant.size(), variant.size() + LIVE_BEHIND_TOMBSTONES, false);
  }

  private Operation read(Variant variant, int dead, int rows, boolean reversed) {
    int keys = Features.keysFor(rows);
    String prefix = dead + "-of-" + rows + "-";
    LongFunction<String> id = key -> prefix + key;
    if (filled.add(prefix)) {
      fill(
          (long) keys * rows,
          n -> family.putAsync(id.apply(n / rows), (int) (n % rows), Samples.name(n % rows)));
      fill((long) keys * dead, n -> family.deleteAsync(id.apply(n / dead), (int) (n % dead)));
    }
    List<String> expected =
        IntStream.range(dead, rows)
            .mapToObj(i -> Samples.name(reversed ? rows - 1 - i : i))
            .toList();
    String select =
        "SELECT column1, value FROM bench.timeline WHERE key = ?"
            + (reversed ? " ORDER BY column1 DESC" : "");
    Call<?> call =
        switch (variant.api()) {
          case CQL ->
              RowQueries.of(
                  session,
                  variant.form(),
                  key -> Statement.of(select, id.apply(key)),
                  found -> holds(found, row -> String.valueOf(row.getString(1)), expected));
          case COLUMNS -> columns(id, reversed, expected);
          case DAO -> mapped(key -> dao.of(id.apply(key)), reversed, expected);
          default -> mapped(key -> entries.slice(id.apply(key)), reversed, expected);
        };
    return call.as(variant.form(), 32, keys);
  }

  private Call<List<Column<Integer, String>>> columns(
      LongFunction<String> id, boolean reversed, List<String> expected) {
    LongFunction<io.colonnade.driver.columns.Slice<Integer, Column<Integer, String>>> slice =
        key -> reversed ? family.slice(id.apply(key)).reversed() : family.slice(id.apply(key));
    return new Call<>(
        key -> slice.apply(key).list(),
        key -> slice.apply(key).listAsync(),
        (key, found) -> holds(found, Column::value, expected));
  }

  private static Call<List<Entry>> mapped(
      LongFunction<Slice<Entry>> whole, boolean reversed, List<String> expected) {
    LongFunction<Slice<Entry>> slice = reversed ? key -> whole.apply(key).reversed() : whole;
    return new Call<>(
        key -> slice.apply(key).list(),
        key -> slice.apply(key).listAsync(),
        (key, found) -> holds(found, Entry::value, expected));
  }

  private void fill(long count, LongFunction<CompletionStage<?>> write) {
    load.fill(new Operation(128, random -> 0, write, Operation.ACKNOWLEDGED), count);
  }

  private static <T> boolean holds(List<T> found, Function<T, String> value, List<String> values) {
    return found.stream().map(value).toList().equals(values);
  }
}
