package io.colonnade.mapper.internal.repository;

import io.colonnade.mapper.MappingException;
import io.colonnade.mapper.Slice;
import io.colonnade.mapper.internal.model.Cell;
import io.colonnade.mapper.internal.model.Entity;
import io.colonnade.mapper.internal.read.RowQuery;
import io.colonnade.mapper.internal.read.RowResults;
import io.colonnade.mapper.internal.repository.SliceQueries.Verb;
import io.colonnade.mapper.internal.repository.SliceRange.Bound;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A slice of one row of a table. */
final class TableSlice<T> extends RowResults<T> implements Slice<T> {
  private final EntityTable<T> table;
  private final Access access;
  private final SliceRange range;

  private TableSlice(EntityTable<T> table, Access access, SliceRange range) {
    super(
        table.engine(),
        RowQuery.of(table.engine(), () -> range.bindSelect(table), access.reads()),
        table.decoder());
    this.table = table;
    this.access = access;
    this.range = range;
  }

  static <T> Slice<T> of(EntityTable<T> table, Access access, Object @Nullable [] key) {
    Entity entity = table.entity();
    int rowKeyParts = entity.keys().size();
    if (entity.names().isEmpty()) {
      throw new MappingException(
          "Cannot slice %s: a row holds one such entity. Slices are for a class with @SuperColumnName."
              .formatted(entity.name()));
    }
    Object[] parts = copy(key);
    if (parts.length < rowKeyParts || parts.length > table.keys().cells().size()) {
      throw new MappingException(
          "A slice of %s starts from the row key %s, but %d values were given."
              .formatted(entity.name(), table.keys().describe(rowKeyParts), parts.length));
    }
    return new TableSlice<>(table, access, SliceRange.of(parts));
  }

  /** Java passes a lone null as the array itself. The key's codec reports it. */
  private static Object[] copy(Object @Nullable [] parts) {
    return parts == null ? new Object[1] : parts.clone();
  }

  @Override
  public Slice<T> from(Object... name) {
    return over(range.withLower(bound(name, true, false)));
  }

  @Override
  public Slice<T> after(Object... name) {
    return over(range.withLower(bound(name, false, false)));
  }

  @Override
  public Slice<T> to(Object... name) {
    return over(range.withUpper(bound(name, true, true)));
  }

  @Override
  public Slice<T> before(Object... name) {
    return over(range.withUpper(bound(name, false, true)));
  }

  private Bound bound(Object[] name, boolean included, boolean isUpper) {
    List<Cell> cells = table.keys().cells();
    List<Cell> free = cells.subList(range.key().length, cells.size());
    Object[] parts = copy(name);
    if (parts.length == 0 || parts.length > free.size()) {
      throw new MappingException(
          "This slice of %s has %d super column names left to bound, but %d values were given."
              .formatted(table.entity().name(), free.size(), parts.length));
    }
    return new Bound(parts, included).storable(free, isUpper);
  }

  @Override
  public Slice<T> reversed() {
    return over(range.reverse());
  }

  @Override
  public Slice<T> limit(int entities) {
    if (entities < 1) {
      throw new IllegalArgumentException("A limit must be at least 1, but is " + entities + ".");
    }
    return over(range.withLimit(entities));
  }

  private Slice<T> over(SliceRange other) {
    return new TableSlice<>(table, access, other);
  }

  @Override
  public long count() {
    return table.engine().block(this::countAsync);
  }

  @Override
  public CompletableFuture<Long> countAsync() {
    return table.start(
        () ->
            table
                .engine()
                .send(
                    range.bind(table, Verb.COUNT),
                    access.reads(),
                    page -> Math.min(range.limit(), page.row(0).getLong(0))));
  }

  @Override
  public void delete() {
    table.engine().block(this::deleteAsync);
  }

  @Override
  public CompletableFuture<Void> deleteAsync() {
    return table.start(
        () -> {
          if (range.limit() != SliceRange.NO_LIMIT || table.entity().version() != null) {
            throw new MappingException(
                "A slice of %s cannot be deleted at once if it has a limit or its class a version. Delete its entities one by one."
                    .formatted(table.entity().name()));
          }
          return table.engine().send(range.bind(table, Verb.DELETE), access.writes(), page -> null);
        });
  }
}
