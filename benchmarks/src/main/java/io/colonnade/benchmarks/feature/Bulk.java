package io.colonnade.benchmarks.feature;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.colonnade.benchmarks.client.Client;
import io.colonnade.benchmarks.client.Person;
import io.colonnade.benchmarks.feature.Variant.Api;
import io.colonnade.benchmarks.load.Load;
import io.colonnade.benchmarks.load.Operation;
import io.colonnade.benchmarks.load.Samples;
import io.colonnade.driver.BulkResult;
import io.colonnade.driver.Row;
import io.colonnade.driver.Session;
import io.colonnade.driver.Statement;
import io.colonnade.driver.columns.Column;
import io.colonnade.driver.objects.ObjectStore;
import io.colonnade.mapper.Mapper;
import io.colonnade.mapper.Repository;
import io.colonnade.mapper.Results;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;

/** Calls that are many requests each. One caller makes them, one after another. */
final class Bulk {
  private static final String INSERT =
      "INSERT INTO bench.person (id, name, email, age, balance, score, active)"
          + " VALUES (?, ?, ?, ?, ?, ?, ?)";

  private final Session session;
  private final Repository<Person> repository;
  private final Load load;
  private final long people;

  Bulk(Session session, Mapper mapper, Load load, long people) {
    this.session = session;
    this.repository = mapper.repository(Person.class);
    this.load = load;
    this.people = people;
  }

  Operation findAll(Variant variant) {
    int count = variant.size();
    LongFunction<List<String>> ids = first -> each(first, count, Samples::id);
    if (variant.api() == Api.COLUMNS) {
      return multiGet(variant, ids);
    }
    return new Call<List<Person>>(
            first -> repository.findAll(ids.apply(first)),
            first -> repository.findAllAsync(ids.apply(first)),
            (first, found) -> found.equals(each(first, count, Samples::person)))
        .as(variant.form(), 1, starts(variant));
  }

  private Operation multiGet(Variant variant, LongFunction<List<String>> ids) {
    var family =
        session
            .keyspace(Client.KEYSPACE)
            .family("card", String.class, String.class, String.class)
            .createIfAbsent();
    int rows = 2 * variant.size() + 1000;
    load.fill(
        new Operation(
            128,
            random -> 0,
            key -> family.putAsync(Samples.id(key), "id", Samples.id(key)),
            Operation.ACKNOWLEDGED),
        rows);
    return new Call<Map<String, List<Column<String, String>>>>(
            first -> family.multiGet(ids.apply(first)),
            first -> family.multiGetAsync(ids.apply(first), slice -> slice),
            (first, found) ->
                found.size() == variant.size()
                    && found.entrySet().stream()
                        .allMatch(row -> row.getValue().get(0).value().equals(row.getKey())))
        .as(variant.form(), 1, rows - variant.size());
  }

  Operation saveAll(Variant variant) {
    int count = variant.size();
    if (variant.api() == Api.CQL) {
      LongFunction<Statement> insert = key -> Statement.of(INSERT, Samples.personValues(key));
      return blocking(
          starts(variant),
          first -> session.executeAll(each(first, count, insert).stream()).allSucceeded());
    }
    return new Call<BulkResult<Person>>(
            first -> repository.saveAll(each(first, count, Samples::person)),
            first -> repository.saveAllAsync(each(first, count, Samples::person)),
            (first, result) -> result.allSucceeded())
        .as(variant.form(), 1, starts(variant));
  }

  /** The first rows of the table, or all of them. */
  Operation scan(Variant variant) {
    int rows = (int) Math.min(variant.size(), people);
    String select = "SELECT * FROM bench.person LIMIT ?";
    Results<Person> mapped = rows == people ? repository.scan() : repository.query(select, rows);
    Call<?> call =
        variant.api() == Api.CQL
            ? RowQueries.of(
                session,
                variant.form(),
                unused -> Statement.of(select, rows),
                found -> found.stream().filter(Bulk::isRight).count() == rows)
            : new Call<List<Person>>(
                unused -> mapped.list(),
                unused -> mapped.listAsync(),
                (unused, found) -> found.stream().filter(Bulk::isRight).count() == rows);
    return call.as(variant.form(), 1, 1);
  }

  /** Puts an object and reads it back. */
  Operation object(Variant variant) {
    ObjectStore store = session.keyspace(Client.KEYSPACE).objectStore("files").createIfAbsent();
    byte[] content = new byte[variant.size() * 1024];
    new SplittableRandom(variant.size()).nextBytes(content);
    return blocking(
        Features.keysFor(variant.size()),
        key -> {
          String name = variant.size() + "-" + key;
          store.put(name, content, "application/octet-stream");
          try (InputStream in = store.get(name).orElseThrow().open()) {
            return Arrays.equals(in.readNBytes(content.length), content) && in.read() < 0;
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  private long starts(Variant variant) {
    if (people <= variant.size()) {
      throw new IllegalArgumentException(variant + " needs --keys above " + variant.size());
    }
    return people - variant.size();
  }

  private static boolean isRight(Person person) {
    return person.equals(Samples.person(Samples.key(person.id())));
  }

  private static boolean isRight(Row row) {
    return Samples.name(Samples.key(String.valueOf(row.getString(0))))
        .equals(row.getString("name"));
  }

  private static Operation blocking(long keys, LongPredicate run) {
    return new Operation(
        1,
        random -> random.nextLong(keys),
        key -> completedFuture(run.test(key)),
        (key, right) -> Samples.require(Boolean.TRUE.equals(right), key));
  }

  private static <T> List<T> each(long first, int count, LongFunction<T> item) {
    return LongStream.range(first, first + count).mapToObj(item).toList();
  }
}
