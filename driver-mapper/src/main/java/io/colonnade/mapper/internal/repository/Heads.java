package io.colonnade.mapper.internal.repository;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.colonnade.driver.Options;
import io.colonnade.driver.Row;
import io.colonnade.driver.Ttl;
import io.colonnade.driver.internal.lane.Binder;
import io.colonnade.driver.internal.lane.Engine;
import io.colonnade.driver.internal.lane.Query;
import io.colonnade.driver.internal.lane.RowPage;
import io.colonnade.mapper.internal.model.Cell;
import io.colonnade.mapper.internal.model.Entity;
import io.colonnade.mapper.internal.model.Property;
import io.colonnade.mapper.internal.write.Cql;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Reads an entity's {@link Head}: whether it exists, how long it has left, and its version. */
final class Heads {
  private static final String TTL_ALIAS = "colonnade_ttl";

  private final Engine engine;
  private final Entity entity;
  private final Query head;
  private final Query withEntity;
  private final LiveCells cells;

  Heads(Engine engine, Entity entity, List<Cell> cells, String propertySelectors) {
    this.engine = engine;
    this.entity = entity;
    String from = " FROM " + entity.tableCql() + Cql.where(entity.fullKey());
    Property version = entity.version();
    String hidden =
        "%s, ttl(%1$s) AS %s".formatted(Entity.EXISTS_COLUMN, TTL_ALIAS)
            + (version == null ? "" : ", " + Entity.WRITERS_COLUMN);
    String firstKey = Cql.name(entity.keys().get(0));
    String selectors =
        entity.hasExistsColumn()
            ? hidden + (version == null ? "" : ", " + Cql.name(version))
            : firstKey;
    this.head = engine.query("SELECT " + selectors + from + " LIMIT 1");
    this.withEntity = engine.query("SELECT " + propertySelectors + ", " + hidden + from);
    this.cells = new LiveCells(engine, entity, cells);
  }

  CompletableFuture<Boolean> exists(byte[] key, Options options) {
    return engine.send(
        bind(head, key),
        options,
        page -> entity.hasExistsColumn() ? parse(page).isPresent() : page.rowCount() > 0);
  }

  CompletableFuture<Optional<Head>> read(byte[] key, Options options) {
    if (entity.hasExistsColumn()) {
      return engine
          .send(bind(head, key), options, Function.identity())
          .thenCompose(page -> of(page, key, options));
    }
    return unmarked(key, options, Entity.NO_VERSION);
  }

  /** Reads a versioned entity together with all that {@link #of} needs. */
  CompletableFuture<RowPage> readWithEntity(byte[] key, Options options) {
    return engine.send(bind(withEntity, key), options, Function.identity());
  }

  /** The head in a result. For a row that something else wrote, its TTL takes another read. */
  CompletableFuture<Optional<Head>> of(RowPage page, byte[] key, Options options) {
    Optional<Head> found = parse(page);
    if (found.isEmpty() || found.get().marked()) {
      return completedFuture(found);
    }
    return unmarked(key, options, found.get().version());
  }

  private Optional<Head> parse(RowPage page) {
    if (page.rowCount() == 0) {
      return Optional.empty();
    }
    Row row = page.row(0);
    Property versioned = entity.version();
    boolean marked = !row.isNull(Entity.EXISTS_COLUMN);
    byte[] writers = versioned == null ? null : row.getBytes(Entity.WRITERS_COLUMN);
    if (!marked && (entity.joined() != null || writers != null)) {
      return Optional.empty();
    }
    long version =
        versioned == null || row.isNull(versioned.column())
            ? Entity.NO_VERSION
            : row.getLong(versioned.column());
    return Optional.of(
        new Head(
            row.isNull(TTL_ALIAS) ? 0 : row.getInt(TTL_ALIAS),
            marked,
            version,
            Writers.decode(writers),
            List.of()));
  }

  /** A row lives as long as its last cell, so a short-lived one says nothing about the others. */
  private CompletableFuture<Optional<Head>> unmarked(byte[] key, Options options, long version) {
    return cells
        .read(key, options)
        .thenApply(
            row -> row.map(live -> new Head(ttlOf(live), false, version, Writers.UNKNOWN, live)));
  }

  private int ttlOf(List<LiveCell> live) {
    Ttl ofClass = entity.ttl();
    return live.isEmpty() && ofClass != null ? ofClass.seconds() : LiveCell.longestTtl(live);
  }

  static Binder bind(Query query, byte[] key) {
    Binder values = query.binder();
    values.putBytes(key);
    return values;
  }
}
