package io.colonnade.mapper.internal.repository;

import static java.util.Objects.requireNonNull;

import io.colonnade.driver.BulkResult;
import io.colonnade.driver.Option;
import io.colonnade.driver.Options;
import io.colonnade.driver.PageSize;
import io.colonnade.driver.Statement;
import io.colonnade.driver.internal.lane.Binder;
import io.colonnade.driver.internal.lane.Engine;
import io.colonnade.driver.internal.lane.RowLayout;
import io.colonnade.mapper.Change;
import io.colonnade.mapper.MappingException;
import io.colonnade.mapper.Repository;
import io.colonnade.mapper.Results;
import io.colonnade.mapper.Slice;
import io.colonnade.mapper.internal.model.Entity;
import io.colonnade.mapper.internal.model.EntityParser;
import io.colonnade.mapper.internal.model.Property;
import io.colonnade.mapper.internal.read.Calls;
import io.colonnade.mapper.internal.read.Decoder;
import io.colonnade.mapper.internal.read.KeyedResults;
import io.colonnade.mapper.internal.read.RowQuery;
import io.colonnade.mapper.internal.read.RowResults;
import io.colonnade.mapper.internal.write.Cql;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One view of a class's repository: a table, and the options to use it with. */
public final class TableRepository<T> implements Repository<T> {
  private static final int PARALLEL_SAVES = 128;

  private final EntityTable<T> table;
  private final Engine engine;
  private final Writes<T> writes;
  private final Access access;
  private final Options findOptions;

  private TableRepository(EntityTable<T> table, Writes<T> writes, Access access) {
    this.table = table;
    this.engine = table.engine();
    this.writes = writes;
    this.access = access;
    // Two pages of a joined entity could come from two different saves.
    this.findOptions =
        table.entity().joined() == null ? access.reads() : access.reads().with(PageSize.UNPAGED);
  }

  /** Checks a class and its table, which it creates or extends if the settings allow. It blocks. */
  public static <T> TableRepository<T> of(Class<T> type, MapperSettings settings) {
    Entity entity = EntityParser.parse(type, settings.keyspace(), settings.conversions());
    EntityTable<T> table = new EntityTable<>(settings, entity);
    Property version = entity.version();
    Writes<T> writes =
        version == null ? new PlainWrites<>(table) : new VersionedWrites<>(table, version);
    return new TableRepository<>(table, writes, Access.of(settings.session(), entity));
  }

  public Entity entity() {
    return table.entity();
  }

  EntityTable<T> table() {
    return table;
  }

  Writes<T> writes() {
    return writes;
  }

  Access access() {
    return access;
  }

  @Override
  public Repository<T> with(Option... options) {
    Options given = Options.of(options);
    return with(given, given);
  }

  /** A view with different options for reads and for writes. */
  public TableRepository<T> with(Options forReads, Options forWrites) {
    return new TableRepository<>(table, writes, access.with(forReads, forWrites));
  }

  @Override
  public Optional<T> find(Object... key) {
    return table
        .decoder()
        .first(engine.block(() -> engine.send(bindFind(key), findOptions, Function.identity())));
  }

  @Override
  public CompletableFuture<Optional<T>> findAsync(Object... key) {
    return table.start(() -> read(bindFind(key)));
  }

  private Binder bindFind(Object[] key) {
    Binder values = table.find().binder();
    table.keys().addGiven(key, values);
    return values;
  }

  private CompletableFuture<Optional<T>> read(Binder values) {
    Decoder<T> decoder = table.decoder();
    return decoder.runsUserCode()
        ? engine
            .send(values, findOptions, Function.identity())
            .thenApplyAsync(decoder::first, engine.workers())
        : engine.send(values, findOptions, decoder::first);
  }

  @Override
  public List<T> findAll(Iterable<?> keys) {
    return engine.block(() -> findAllAsync(keys));
  }

  @Override
  public CompletableFuture<List<T>> findAllAsync(Iterable<?> keys) {
    return table.start(
        () -> {
          List<byte[]> encoded = new ArrayList<>();
          keys.forEach(key -> encoded.add(table.keys().ofPacked(key)));
          return FindAll.start(encoded, key -> read(Heads.bind(table.find(), key)));
        });
  }

  @Override
  public boolean exists(Object... key) {
    return engine.block(() -> existsAsync(key));
  }

  @Override
  public CompletableFuture<Boolean> existsAsync(Object... key) {
    return table.start(() -> table.heads().exists(table.keys().ofGiven(key), access.reads()));
  }

  @Override
  public Slice<T> slice(Object... key) {
    return TableSlice.of(table, access, key);
  }

  @Override
  public Results<T> scan() {
    return results(RowQuery.of(engine, engine.query(table.scanCql())::binder, access.reads()));
  }

  @Override
  public Results<T> query(String cql, @Nullable Object... values) {
    Statement statement = Statement.of(Cql.expand(cql, entity().keyspace(), entity()), values);
    return results(RowQuery.of(table.settings().session(), statement.with(access.reads())));
  }

  /** The entities that a query's rows hold or, if they are joined, name. */
  public Results<T> results(RowQuery query) {
    if (entity().joined() == null) {
      return new RowResults<>(engine, query, table.decoder());
    }
    return new KeyedResults<>(
        engine,
        new RowResults<>(engine, query, table.keyDecoder()),
        keys ->
            findAllAsync(keys.stream().map(key -> key.size() == 1 ? key.get(0) : key).toList()));
  }

  /** Throws {@link MappingException} if {@link #results} could not read rows with this layout. */
  public void check(RowLayout layout) {
    (entity().joined() == null ? table.decoder() : table.keyDecoder()).check(layout);
  }

  /** The options of this view's reads. */
  public Options readOptions() {
    return access.reads();
  }

  @Override
  public T save(T entity) {
    return engine.block(() -> saveAsync(entity));
  }

  @Override
  public CompletableFuture<T> saveAsync(T entity) {
    return table.start(() -> writes.save(access, checked(entity)));
  }

  @Override
  public BulkResult<T> saveAll(Iterable<? extends T> entities) {
    return engine.bulk(entities.iterator(), PARALLEL_SAVES, this::saveAsync);
  }

  @Override
  public BulkResult<T> saveAll(Stream<? extends T> entities) {
    return engine.bulk(entities.iterator(), PARALLEL_SAVES, this::saveAsync);
  }

  @Override
  public CompletableFuture<BulkResult<T>> saveAllAsync(Iterable<? extends T> entities) {
    return Calls.start(
        engine,
        false,
        () -> CompletableFuture.supplyAsync(() -> saveAll(entities), engine.workers()));
  }

  @Override
  public T insert(T entity) {
    return engine.block(() -> insertAsync(entity));
  }

  @Override
  public CompletableFuture<T> insertAsync(T entity) {
    return table.start(() -> writes.insert(access, checked(entity)));
  }

  @Override
  public boolean insertIfAbsent(T entity) {
    return engine.block(() -> insertIfAbsentAsync(entity));
  }

  @Override
  public CompletableFuture<Boolean> insertIfAbsentAsync(T entity) {
    return table.start(() -> writes.insertIfAbsent(access, checked(entity)));
  }

  @Override
  public T update(T before, T after) {
    return engine.block(() -> updateAsync(before, after));
  }

  @Override
  public CompletableFuture<T> updateAsync(T before, T after) {
    return table.start(() -> writes.update(access, checkedBefore(before, after), after));
  }

  @Override
  public T modify(Object key, UnaryOperator<T> function) {
    return CallerThread.run(engine, caller -> modifyOn(caller, key, function));
  }

  @Override
  public CompletableFuture<T> modifyAsync(Object key, UnaryOperator<T> function) {
    return modifyOn(engine.workers(), key, function);
  }

  private CompletableFuture<T> modifyOn(Executor executor, Object key, UnaryOperator<T> function) {
    return table.start(() -> writes.modify(access, table.keys().ofPacked(key), function, executor));
  }

  @Override
  public Change<T> change(Object... key) {
    return new TableChange<>(this, key);
  }

  @Override
  public void delete(T entity) {
    engine.block(() -> deleteAsync(entity));
  }

  @Override
  public CompletableFuture<Void> deleteAsync(T entity) {
    return table.start(() -> writes.delete(access, checked(entity)));
  }

  @Override
  public void deleteByKey(Object... key) {
    engine.block(() -> deleteByKeyAsync(key));
  }

  @Override
  public CompletableFuture<Void> deleteByKeyAsync(Object... key) {
    return table.start(() -> writes.deleteByKey(access, table.keys().ofGiven(key)));
  }

  T checked(T entity) {
    return requireNonNull(entity, "entity");
  }

  /**
   * Refuses one mutable object as both states, since what was changed in it could never be found.
   */
  T checkedBefore(T before, T after) {
    if (checked(before) == checked(after) && !before.getClass().isRecord()) {
      throw new MappingException(
          "update was given one %s as both its old and its new state. Change a copy, or use save or modify."
              .formatted(entity().name()));
    }
    return before;
  }
}
