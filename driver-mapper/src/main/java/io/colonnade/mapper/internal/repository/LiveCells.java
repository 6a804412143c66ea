package io.colonnade.mapper.internal.repository;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.joining;

import io.colonnade.driver.Options;
import io.colonnade.driver.internal.lane.Engine;
import io.colonnade.driver.internal.lane.Query;
import io.colonnade.driver.internal.lane.RowPage;
import io.colonnade.mapper.internal.model.Cell;
import io.colonnade.mapper.internal.model.Entity;
import io.colonnade.mapper.internal.write.Cql;
import io.colonnade.protocol.bytes.WireReader;
import io.colonnade.protocol.types.NativeType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Reads the ages and TTLs of a row's cells, since CQL cannot show those of the row itself. */
final class LiveCells {
  private final Engine engine;
  private final Selection singleCells;
  private final Selection allCells;

  /** A query for the first key, and then for the write time and TTL of each cell. */
  private record Selection(List<Cell> cells, Query query) {}

  LiveCells(Engine engine, Entity entity, List<Cell> cells) {
    this.engine = engine;
    this.singleCells =
        select(engine, entity, cells.stream().filter(cell -> !cell.type().isMultiCell()).toList());
    this.allCells = select(engine, entity, cells);
  }

  private static Selection select(Engine engine, Entity entity, List<Cell> cells) {
    String lifetimes =
        cells.stream()
            .map(cell -> ", writetime(%s), ttl(%1$s)".formatted(Cql.name(cell.property())))
            .collect(joining());
    return new Selection(
        cells,
        engine.query(
            "SELECT %s%s FROM %s%s"
                .formatted(
                    Cql.name(entity.keys().get(0)),
                    lifetimes,
                    entity.tableCql(),
                    Cql.where(entity.fullKey()))));
  }

  /**
   * The row's cells as of one moment, or nothing if there is no such row. Collections can be large,
   * and are left out if another cell shows that the row does not expire.
   */
  CompletableFuture<Optional<List<LiveCell>>> read(byte[] key, Options options) {
    return read(singleCells, key, options)
        .thenCompose(
            row ->
                allCells.cells().size() > singleCells.cells().size()
                        && row.isPresent()
                        && row.get().stream().allMatch(LiveCell::expires)
                    ? read(allCells, key, options)
                    : completedFuture(row));
  }

  private CompletableFuture<Optional<List<LiveCell>>> read(
      Selection selection, byte[] key, Options options) {
    return engine.send(
        Heads.bind(selection.query(), key),
        options,
        page ->
            page.rowCount() == 0 ? Optional.empty() : Optional.of(parse(selection.cells(), page)));
  }

  private static List<LiveCell> parse(List<Cell> cells, RowPage page) {
    List<LiveCell> live = new ArrayList<>();
    for (int cell = 0; cell < cells.size(); cell++) {
      List<byte @Nullable []> times = numbers(page, 2 * cell + 1);
      List<byte @Nullable []> ttls = numbers(page, 2 * cell + 2);
      for (int i = 0; i < times.size(); i++) {
        byte[] time = times.get(i);
        byte[] seconds = i < ttls.size() ? ttls.get(i) : null;
        if (time != null) {
          live.add(
              new LiveCell(
                  cells.get(cell).property(),
                  ByteBuffer.wrap(time).getLong(),
                  seconds == null ? 0 : ByteBuffer.wrap(seconds).getInt()));
        }
      }
    }
    return live;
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
}
