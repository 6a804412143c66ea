package io.colonnade.benchmarks.load;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.colonnade.benchmarks.client.Client;
import io.colonnade.benchmarks.client.Person;
import io.colonnade.driver.Keyspace;
import io.colonnade.driver.Row;
import io.colonnade.driver.Session;
import io.colonnade.driver.Statement;
import io.colonnade.driver.columns.Column;
import io.colonnade.driver.columns.DynamicFamily;
import io.colonnade.driver.columns.RowMutation;
import io.colonnade.driver.objects.ObjectStore;
import io.colonnade.mapper.ColumnFamily;
import io.colonnade.mapper.DynamicColumns;
import io.colonnade.mapper.Find;
import io.colonnade.mapper.Json;
import io.colonnade.mapper.Key;
import io.colonnade.mapper.Mapper;
import io.colonnade.mapper.Repository;
import io.colonnade.mapper.SuperColumnFamily;
import io.colonnade.mapper.SuperColumns;
import io.colonnade.mapper.Version;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Flow;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The features that the Apache driver and mapper do not have, so the same client runs on both
 * servers. Each operation first stores the data that it reads.
 */
final class FeatureOperations {
  /** Each workload's data is about this many lines, columns or kilobytes in all. */
  private static final int TOTAL_SIZE = 20_000;

  @SuperColumnFamily("purchase")
  record Purchase(@Key String id, String customer, @SuperColumns SortedMap<Integer, Line> lines) {}

  record Line(String item, int quantity) {}

  @ColumnFamily("listing")
  record Listing(@Key String id, @DynamicColumns Map<String, String> extra) {}

  @ColumnFamily("document")
  record Document(@Key String id, @Json List<Line> body) {}

  @ColumnFamily("account")
  record Account(@Key String id, long points, @Version long version) {}

  interface People {
    @Find
    CompletableFuture<Optional<Person>> find(String id);
  }

  private final Session session;
  private final Keyspace keyspace;
  private final Mapper mapper;
  private final Load load;
  private final long people;

  FeatureOperations(Session session, Load load, long people) {
    this.session = session;
    this.keyspace = session.keyspace(Client.KEYSPACE);
    this.mapper = Mapper.builder(session).keyspace(Client.KEYSPACE).extendSchema().build();
    this.load = load;
    this.people = people;
  }

  Operation joined(int lines) {
    SortedMap<Integer, Line> content = new TreeMap<>();
    lines(lines).forEach(line -> content.put(content.size(), line));
    return saveOrFind(Purchase.class, lines, id -> new Purchase(id, "customer", content));
  }

  Operation dynamicColumns(int columns) {
    Map<String, String> content = columns(columns);
    return saveOrFind(Listing.class, columns, id -> new Listing(id, content));
  }

  Operation json(int lines) {
    List<Line> content = lines(lines);
    return saveOrFind(Document.class, lines, id -> new Document(id, content));
  }

  Operation columnApi(int columns) {
    DynamicFamily<String, String, String> family =
        keyspace.family("notes", String.class, String.class, String.class).createIfAbsent();
    Map<String, String> content = columns(columns);
    return writeOrRead(
        columns,
        id -> {
          RowMutation<String, String> mutation = family.mutate(id);
          content.forEach(mutation::put);
          return mutation.applyAsync();
        },
        id -> family.slice(id).listAsync(),
        (id, found) ->
            ((List<?>) found)
                    .stream()
                        .map(column -> (Column<?, ?>) column)
                        .filter(column -> column.value().equals(content.get(column.name())))
                        .count()
                == columns);
  }

  Operation daoFind() {
    People dao = mapper.dao(People.class);
    return new Operation(
        128,
        random -> random.nextLong(people),
        key -> dao.find(Samples.id(key)),
        (key, found) -> Samples.require(Optional.of(Samples.person(key)).equals(found), key));
  }

  Operation findAll(int count) {
    Repository<Person> repository = mapper.repository(Person.class);
    return oneAtATime(
        people - count,
        first ->
            repository
                .findAll(LongStream.range(first, first + count).mapToObj(Samples::id).toList())
                .equals(people(first, count)));
  }

  Operation saveAll(int count) {
    Repository<Person> repository = mapper.repository(Person.class);
    return oneAtATime(
        people - count, first -> repository.saveAll(people(first, count)).allSucceeded());
  }

  Operation scan() {
    Repository<Person> repository = mapper.repository(Person.class);
    return oneAtATime(1, unused -> repository.scan().stream().count() == people);
  }

  Operation publisher(int rows) {
    Statement query = Statement.of("SELECT id FROM bench.person LIMIT ?", rows);
    return new Operation(
        4,
        random -> 0,
        unused -> {
          RowCounter counter = new RowCounter();
          session.publish(query).subscribe(counter);
          return counter.total;
        },
        (key, total) -> Samples.require(Integer.valueOf(rows).equals(total), key));
  }

  /** So many callers at a time change one key. */
  Operation modify(int contenders) {
    Repository<Account> accounts = mapper.repository(Account.class);
    String id = accounts.save(new Account("account-" + UUID.randomUUID(), 0, 0)).id();
    Set<Long> seen = ConcurrentHashMap.newKeySet();
    return new Operation(
        contenders,
        random -> 0,
        unused -> accounts.modifyAsync(id, old -> new Account(id, old.points() + 1, old.version())),
        (key, changed) ->
            Samples.require(seen.add(((Account) requireNonNull(changed)).points()), key));
  }

  /** Puts an object and reads it back. */
  Operation object(int kibibytes) {
    ObjectStore store = keyspace.objectStore("files").createIfAbsent();
    byte[] content = new byte[kibibytes * 1024];
    new SplittableRandom(kibibytes).nextBytes(content);
    return oneAtATime(
        keysFor(kibibytes),
        key -> {
          String name = kibibytes + "-" + key;
          store.put(name, content, "application/octet-stream");
          try (InputStream in = store.get(name).orElseThrow().open()) {
            return Arrays.equals(in.readNBytes(content.length), content) && in.read() < 0;
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  private <T> Operation saveOrFind(Class<T> type, int size, Function<String, T> entity) {
    Repository<T> repository = mapper.repository(type);
    return writeOrRead(
        size,
        id -> repository.saveAsync(entity.apply(id)),
        repository::findAsync,
        (id, found) -> Optional.of(entity.apply(id)).equals(found));
  }

  private Operation writeOrRead(
      int size,
      Function<String, CompletionStage<?>> write,
      Function<String, CompletionStage<?>> read,
      BiPredicate<String, Object> isRight) {
    int keys = keysFor(size);
    int inFlight = Math.min(32, keys);
    LongFunction<String> id = key -> size + "-" + key;
    Operation writes =
        new Operation(
            inFlight,
            random -> random.nextLong(keys),
            key -> write.apply(id.apply(key)),
            Operation.ACKNOWLEDGED);
    load.fill(writes, keys);
    return writes.halfAndHalf(
        new Operation(
            inFlight,
            writes.keys(),
            key -> read.apply(id.apply(key)),
            (key, found) ->
                Samples.require(isRight.test(id.apply(key), requireNonNull(found)), key)));
  }

  private static Operation oneAtATime(long keys, LongPredicate run) {
    return new Operation(
        1,
        random -> random.nextLong(keys),
        key -> completedFuture(run.test(key)),
        (key, right) -> Samples.require(Boolean.TRUE.equals(right), key));
  }

  private static int keysFor(int size) {
    return Math.max(2, TOTAL_SIZE / size);
  }

  private static List<Person> people(long first, int count) {
    return LongStream.range(first, first + count).mapToObj(Samples::person).toList();
  }

  private static List<Line> lines(int count) {
    return IntStream.range(0, count).mapToObj(i -> new Line(Samples.name(i), i)).toList();
  }

  private static Map<String, String> columns(int count) {
    return IntStream.range(0, count)
        .boxed()
        .collect(Collectors.toMap(i -> "column-" + i, i -> Samples.name(i)));
  }

  private static final class RowCounter implements Flow.Subscriber<Row> {
    final CompletableFuture<Integer> total = new CompletableFuture<>();
    private int rows;

    @Override
    public void onSubscribe(Flow.Subscription subscription) {
      subscription.request(Long.MAX_VALUE);
    }

    @Override
    public void onNext(Row row) {
      rows += row.isNull(0) ? 0 : 1;
    }

    @Override
    public void onError(Throwable failure) {
      total.completeExceptionally(failure);
    }

    @Override
    public void onComplete() {
      total.complete(rows);
    }
  }
}
