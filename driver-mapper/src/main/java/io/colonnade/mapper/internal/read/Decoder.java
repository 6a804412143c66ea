package io.colonnade.mapper.internal.read;

import io.colonnade.driver.internal.lane.RowLayout;
import io.colonnade.driver.internal.lane.RowPage;
import io.colonnade.mapper.MappingException;
import io.colonnade.mapper.internal.model.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns rows into objects. It binds a class to each result layout once, and is thread-safe. */
public final class Decoder<T> {
  private static final int RECENT_LAYOUTS = 8;
  private static final int MAX_BINDINGS = 256;

  private final Function<RowLayout, Source> binder;
  private final boolean runsUserCode;

  /** By names and types, because an unprepared query has a new layout object for each result. */
  private final Map<List<Object>, Source> byColumns = new ConcurrentHashMap<>();

  /** Replaced whole. A lost update costs one more look-up. */
  private volatile Bound[] recent = {};

  private record Bound(RowLayout layout, Source source) {}

  Decoder(Function<RowLayout, Source> binder, boolean runsUserCode) {
    this.binder = binder;
    this.runsUserCode = runsUserCode;
  }

  /** Whether decoding must stay off the event loops. */
  public boolean runsUserCode() {
    return runsUserCode;
  }

  /** Throws {@link MappingException} if results with this layout cannot be decoded. */
  public void check(RowLayout layout) {
    sourceFor(layout);
  }

  /** The object in a row, or null if the row stands for none. */
  @SuppressWarnings("unchecked") // The source was bound to this class.
  public @Nullable T read(RowPage page, int row) {
    return (T) sourceFor(page.layout()).read(page, row);
  }

  /** The object that starts at the page's first row. */
  public Optional<T> first(RowPage page) {
    return page.rowCount() == 0 ? Optional.empty() : Optional.ofNullable(read(page, 0));
  }

  /** The objects of all the page's rows, in a list that may be added to. */
  @SuppressWarnings("unchecked") // The source was bound to this class.
  public List<T> all(RowPage page) {
    Source source = sourceFor(page.layout());
    int rows = page.rowCount();
    List<T> objects = new ArrayList<>(rows);
    for (int row = 0; row < rows; row++) {
      Object object = source.read(page, row);
      if (object != null) {
        objects.add((T) object);
      }
    }
    return objects;
  }

  @SuppressWarnings(
      "ReferenceEquality") // A layout keeps its identity while its columns do not change.
  private Source sourceFor(RowLayout layout) {
    Bound[] known = recent;
    for (Bound bound : known) {
      if (bound.layout() == layout) {
        return bound.source();
      }
    }
    Bound[] next = new Bound[Math.min(known.length + 1, RECENT_LAYOUTS)];
    System.arraycopy(known, 0, next, 1, next.length - 1);
    next[0] = new Bound(layout, bind(layout));
    recent = next;
    return next[0].source();
  }

  private Source bind(RowLayout layout) {
    List<Object> columns = new ArrayList<>();
    for (int i = 0; i < layout.size(); i++) {
      columns.add(layout.name(i));
      columns.add(layout.type(i));
    }
    if (byColumns.size() > MAX_BINDINGS) {
      byColumns.clear();
    }
    return byColumns.computeIfAbsent(columns, unused -> binder.apply(layout));
  }
}
