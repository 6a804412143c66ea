package io.colonnade.driver.columns;

import io.colonnade.driver.Options;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The changes of one mutation. The server orders writes by timestamp alone, and these share one, so
 * program order is settled here: each change erases the earlier ones under its path.
 */
final class Changes {
  private final FamilyTable table;
  private final Options options;
  private final Scope row;

  Changes(FamilyTable table, Options options) {
    this.table = table;
    this.options = options;
    this.row = new Scope(0);
  }

  void add(Change change) {
    Scope scope = row;
    for (int i = 1; i < change.path().length; i++) {
      scope = scope.inner(change.path()[i]);
    }
    scope.inner.clear();
    scope.change = change;
  }

  CompletableFuture<Void> applyAsync() {
    List<Change> surviving = new ArrayList<>();
    row.collect(surviving);
    return table.write(surviving, options);
  }

  void apply() {
    table.engine().block(this::applyAsync);
  }

  /** The row, a super column or a column. */
  private final class Scope {
    private final int position;
    private final Map<byte[], Scope> inner;
    private @Nullable Change change;

    Scope(int position) {
      this.position = position;
      // The server's order, in which different bytes can be one name, as 1.0 and 1.00 are.
      this.inner = new TreeMap<>(table.field(position + 1).type()::compare);
    }

    Scope inner(byte[] name) {
      return inner.computeIfAbsent(name, absent -> new Scope(position + 1));
    }

    /** Returns whether it added a put. */
    boolean collect(List<Change> out) {
      boolean putInside = false;
      for (Scope scope : inner.values()) {
        putInside |= scope.collect(out);
      }
      if (change == null) {
        return putInside;
      }
      out.add(putInside ? new Change(change.path(), null, true) : change);
      return putInside || change.value() != null;
    }
  }
}
