package io.colonnade.mapper.internal.repository;

import static java.util.stream.Collectors.joining;

import io.colonnade.driver.Batch;
import io.colonnade.driver.Options;
import io.colonnade.driver.internal.lane.Binder;
import io.colonnade.driver.internal.lane.Engine;
import io.colonnade.driver.internal.lane.Query;
import io.colonnade.driver.internal.lane.RowPage;
import io.colonnade.mapper.EntityNotFoundException;
import io.colonnade.mapper.internal.model.Entity;
import io.colonnade.mapper.internal.model.Property;
import io.colonnade.mapper.internal.model.Role;
import io.colonnade.mapper.internal.read.Calls;
import io.colonnade.mapper.internal.read.Decoder;
import io.colonnade.mapper.internal.read.Decoders;
import io.colonnade.mapper.internal.write.Cql;
import io.colonnade.mapper.internal.write.EntityStatements;
import io.colonnade.mapper.internal.write.KeyCodec;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * All that the views of one class's repository share: its model, its statements and its decoder.
 */
final class EntityTable<T> {
  private final MapperSettings settings;
  private final Engine engine;
  private final Entity entity;
  private final EntityStatements statements;
  private final Decoder<T> decoder;
  private final Decoder<List<Object>> keyDecoder;
  private final String selectors;
  private final Query find;
  private final Heads heads;
  private final SliceQueries slices;

  EntityTable(MapperSettings settings, Entity entity) {
    this.settings = settings;
    this.engine = Engine.of(settings.session());
    this.entity = entity;
    this.statements = new EntityStatements(engine, entity, settings.schemas().require(entity));
    this.decoder = Decoders.ofEntity(entity);
    this.keyDecoder = Decoders.ofKey(entity);
    String properties = entity.selected().stream().map(this::selector).collect(joining(", "));
    this.selectors = properties + hiddenSelectors();
    this.find =
        engine.query(
            "SELECT " + selectors + " FROM " + entity.tableCql() + Cql.where(entity.fullKey()));
    this.heads = new Heads(engine, entity, statements.cells(), properties);
    this.slices = new SliceQueries(engine, entity, selectors);
  }

  private String selector(Property property) {
    Property observed = entity.observed().get(property);
    if (observed == null) {
      return Cql.name(property);
    }
    return "%s(%s) AS %s"
        .formatted(
            property.role() == Role.WRITE_TIME ? "writetime" : "ttl",
            Cql.name(observed),
            Cql.name(property));
  }

  /**
   * What tells an entity from its remains. The writers' TTL stands in for their much longer value.
   */
  private String hiddenSelectors() {
    if (entity.joined() != null) {
      return ", " + Entity.EXISTS_COLUMN;
    }
    return entity.version() == null
        ? ""
        : ", %s, ttl(%2$s) AS %2$s".formatted(Entity.EXISTS_COLUMN, Entity.WRITERS_COLUMN);
  }

  /** The query for all entities or, if they are joined, for their keys. */
  String scanCql() {
    return "SELECT "
        + (entity.joined() == null ? selectors : "DISTINCT " + Cql.names(entity.keys()))
        + " FROM "
        + entity.tableCql();
  }

  MapperSettings settings() {
    return settings;
  }

  Engine engine() {
    return engine;
  }

  Entity entity() {
    return entity;
  }

  EntityStatements statements() {
    return statements;
  }

  KeyCodec keys() {
    return statements.keys();
  }

  Decoder<T> decoder() {
    return decoder;
  }

  Decoder<List<Object>> keyDecoder() {
    return keyDecoder;
  }

  Query find() {
    return find;
  }

  Heads heads() {
    return heads;
  }

  SliceQueries slices() {
    return slices;
  }

  /** Starts a call that converts values. See {@link Calls#start}. */
  <R> CompletableFuture<R> start(Supplier<CompletableFuture<R>> call) {
    return Calls.start(engine, decoder.runsUserCode(), call);
  }

  /** Sends writes to one partition, which the server applies atomically. */
  <R> CompletableFuture<R> send(List<Binder> writes, Options options, Function<RowPage, R> reader) {
    if (writes.size() == 1) {
      return engine.send(writes.get(0), options, reader);
    }
    return engine.sendBatch(
        entity.hasCounters() ? Batch.Kind.COUNTER : Batch.Kind.UNLOGGED, writes, options, reader);
  }

  EntityNotFoundException notFound() {
    return new EntityNotFoundException(
        "Cannot change the %s: %s has none with its key. It may have been deleted or have expired."
            .formatted(entity.name(), entity.tableCql()));
  }
}
