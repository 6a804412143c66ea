package io.colonnade.mapper.internal.repository;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.joining;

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
import io.colonnade.protocol.bytes.WireReader;
import io.colonnade.protocol.types.NativeType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads an entity's {@link Head}: whether it exists, how long it has left, and its version. */
final class Heads {
  private static final String TTL_ALIAS = "colonnade_ttl";

  private final Engine engine;
  private final Entity entity;
  private final Query head;
  private final Query withEntity;
  private final Query singleCells;
  private final @Nullable Query multiCells;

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
    this.singleCells = engine.query("SELECT " + firstKey + lifetimes(cells, false) + from);
    String ofMultiCells = lifetimes(cells, true);
    this.multiCells =
        ofMultiCells.isEmpty() ? null : engine.query("SELECT " + firstKey + ofMultiCells + from);
  }

  private static String lifetimes(List<Cell> cells, boolean multiCell) {
    return cells.stream()
        .filter(cell -> cell.type().isMultiCell() == multiCell)
        .map(cell -> ", writetime(%s), ttl(%1$s)".formatted(Cql.name(cell.property())))
        .collect(joining());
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
    return ttlOfCells(key, options)
        .thenApply(
            ttl ->
                ttl.map(seconds -> new Head(seconds, false, Entity.NO_VERSION, Writers.UNKNOWN)));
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
    return ttlOfCells(key, options)
        .thenApply(
            ttl ->
                ttl.map(
                    seconds -> new Head(seconds, false, found.get().version(), Writers.UNKNOWN)));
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
            Writers.decode(writers)));
  }

  /**
   * CQL cannot show a row's own TTL, so this takes that of its oldest cell, which is the one most
   * likely to date from the last save. Collections are asked only if no other cell lives.
   */
  private CompletableFuture<Optional<Integer>> ttlOfCells(byte[] key, Options options) {
    return engine
        .send(bind(singleCells, key), options, Function.identity())
        .thenCompose(
            page -> {
              Optional<Integer> ttl = ttlOfOldest(page);
              if (page.rowCount() == 0 || ttl.isPresent()) {
                return completedFuture(ttl);
              }
              return multiCells == null
                  ? completedFuture(classTtl())
                  : engine.send(
                      bind(multiCells, key),
                      options,
                      elements -> ttlOfOldest(elements).or(this::classTtl));
            });
  }

  /** All that is known of a row with no live cell. */
  private Optional<Integer> classTtl() {
    Ttl ttl = entity.ttl();
    return Optional.of(ttl == null ? 0 : ttl.seconds());
  }

  private static Optional<Integer> ttlOfOldest(RowPage page) {
    long oldest = Long.MAX_VALUE;
    Optional<Integer> ttl = Optional.empty();
    for (int column = 1; page.rowCount() > 0 && column < page.layout().size(); column += 2) {
      List<byte @Nullable []> times = numbers(page, column);
      List<byte @Nullable []> ttls = numbers(page, column + 1);
      for (int i = 0; i < times.size(); i++) {
        byte[] time = times.get(i);
        if (time != null && ByteBuffer.wrap(time).getLong() <= oldest) {
          oldest = ByteBuffer.wrap(time).getLong();
          byte[] seconds = i < ttls.size() ? ttls.get(i) : null;
          ttl = Optional.of(seconds == null ? 0 : ByteBuffer.wrap(seconds).getInt());
        }
      }
    }
    return ttl;
  }

  /**
   * One number or, for a collection, one for each element. Unlike in other lists, those may be
   * null.
   */
  private static List<byte @Nullable []> numbers(RowPage page, int column) {
    byte[] value = page.copy(0, column);
    if (value == null || page.layout().type(column) instanceof NativeType) {
      return Collections.singletonList(value);
    }
    WireReader in = new WireReader(value);
    List<byte @Nullable []> numbers = new ArrayList<>();
    for (int count = in.readInt(); count > 0; count--) {
      numbers.add(in.readBytes());
    }
    return Collections.unmodifiableList(numbers);
  }

  static Binder bind(Query query, byte[] key) {
    Binder values = query.binder();
    values.putBytes(key);
    return values;
  }
}
