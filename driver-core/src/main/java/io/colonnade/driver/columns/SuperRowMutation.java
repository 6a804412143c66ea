package io.colonnade.driver.columns;

import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A {@link RowMutation} for a row of super columns. */
public final class SuperRowMutation<S, N, V> {
  private final Changes changes;
  private final byte[] key;
  private final Field<S> superNames;
  private final ColumnReader<N, V> columns;

  SuperRowMutation(Changes changes, byte[] key, Field<S> superNames, ColumnReader<N, V> columns) {
    this.changes = changes;
    this.key = key;
    this.superNames = superNames;
    this.columns = columns;
  }

  /** Sets a column. */
  public SuperRowMutation<S, N, V> put(S superName, N name, V value) {
    changes.add(Change.put(columns.value().encode(value), path(superName, name)));
    return this;
  }

  /** Sets several columns of a super column, and leaves the others alone. */
  public SuperRowMutation<S, N, V> putAll(S superName, Map<? extends N, ? extends V> values) {
    values.forEach((name, value) -> put(superName, name, value));
    return this;
  }

  /** Deletes a column. */
  public SuperRowMutation<S, N, V> delete(S superName, N name) {
    changes.add(Change.delete(path(superName, name)));
    return this;
  }

  /** Deletes a super column. Follow it with puts to replace it. */
  public SuperRowMutation<S, N, V> delete(S superName) {
    changes.add(Change.delete(key, superNames.encodeExactly(superName)));
    return this;
  }

  /** Deletes every super column. Follow it with puts to replace the row. */
  public SuperRowMutation<S, N, V> deleteRow() {
    changes.add(Change.delete(key));
    return this;
  }

  /** Sends the changes as one request. */
  public void apply() {
    changes.apply();
  }

  /** As {@link #apply}. */
  public CompletableFuture<Void> applyAsync() {
    return changes.applyAsync();
  }

  private byte[][] path(S superName, N name) {
    return new byte[][] {
      key, superNames.encodeExactly(superName), columns.name().encodeExactly(name)
    };
  }
}
