package io.colonnade.driver.columns;

import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Up to 65,535 changes to one row. They are applied atomically, and take effect in the order given:
 * a put after a delete survives it. Nothing is sent before {@link #apply}. Not thread-safe.
 */
public final class RowMutation<N, V> {
  private final Changes changes;
  private final byte[] key;
  private final ColumnReader<N, V> columns;

  RowMutation(Changes changes, byte[] key, ColumnReader<N, V> columns) {
    this.changes = changes;
    this.key = key;
    this.columns = columns;
  }

  /** Sets a column. */
  public RowMutation<N, V> put(N name, V value) {
    changes.add(Change.put(columns.value().encode(value), key, columns.name().encodeExactly(name)));
    return this;
  }

  /** Sets several columns, and leaves the others alone. */
  public RowMutation<N, V> putAll(Map<? extends N, ? extends V> values) {
    values.forEach(this::put);
    return this;
  }

  /** Deletes a column. */
  public RowMutation<N, V> delete(N name) {
    changes.add(Change.delete(key, columns.name().encodeExactly(name)));
    return this;
  }

  /** Deletes every column. Follow it with puts to replace the row. */
  public RowMutation<N, V> deleteRow() {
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
}
