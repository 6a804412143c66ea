package io.colonnade.driver.columns;

import io.colonnade.driver.Keyspace;
import io.colonnade.driver.Option;
import io.colonnade.driver.Options;
import io.colonnade.driver.internal.codec.Codecs;
import io.colonnade.driver.internal.lane.Engine;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * A column family with no declared columns: each row key maps to its own set of columns, sorted by
 * name. Every write is an insert, and the newest timestamp wins. It is immutable and thread-safe.
 *
 * <p>No key, name or value may be null. A bad argument is refused at once, by the async forms too.
 *
 * @param <K> the type of row keys
 * @param <N> the type of column names
 * @param <V> the type of values
 */
public final class DynamicFamily<K, N, V> {
  private final FamilyTable table;
  private final Field<K> keys;
  private final ColumnReader<N, V> columns;
  private final Options options;

  private DynamicFamily(
      FamilyTable table, Field<K> keys, ColumnReader<N, V> columns, Options options) {
    this.table = table;
    this.keys = keys;
    this.columns = columns;
    this.options = options;
  }

  /** The same as {@link Keyspace#family}. */
  public static <K, N, V> DynamicFamily<K, N, V> of(
      Keyspace keyspace, String name, Class<K> keyType, Class<N> nameType, Class<V> valueType) {
    Codecs codecs = Engine.of(keyspace.session()).codecs();
    String of = " of " + keyspace + "." + name;
    Field<K> keys = Field.of(codecs, "row key" + of, keyType);
    Field<N> names = Field.of(codecs, "column name" + of, nameType);
    Field<V> values = Field.of(codecs, "value" + of, valueType);
    return new DynamicFamily<>(
        new FamilyTable(keyspace, name, List.of(keys, names, values)),
        keys,
        new ColumnReader<>(names, values, 0),
        keyspace.session().options());
  }

  /**
   * Creates the family's table, in a keyspace that exists.
   *
   * @throws io.colonnade.driver.CodecException if the table exists with other types
   */
  public DynamicFamily<K, N, V> createIfAbsent() {
    table.createIfAbsent();
    return this;
  }

  /** A cheap view whose calls use these options. */
  public DynamicFamily<K, N, V> with(Option... overrides) {
    return new DynamicFamily<>(table, keys, columns, options.with(overrides));
  }

  /** Sets a column. */
  public void put(K key, N name, V value) {
    block(() -> putAsync(key, name, value));
  }

  /** As {@link #put}. */
  public CompletableFuture<Void> putAsync(K key, N name, V value) {
    return write(Change.put(columns.value().encode(value), path(key, name)));
  }

  /** Sets several columns of a row atomically, and leaves its others alone. */
  public void putAll(K key, Map<? extends N, ? extends V> values) {
    mutate(key).putAll(values).apply();
  }

  /** Starts several changes to one row, which are applied atomically and in the order given. */
  public RowMutation<N, V> mutate(K key) {
    return new RowMutation<>(new Changes(table, options), keys.encodeExactly(key), columns);
  }

  /** Reads a column. */
  public Optional<Column<N, V>> get(K key, N name) {
    return block(() -> getAsync(key, name));
  }

  /** As {@link #get}. */
  public CompletableFuture<Optional<Column<N, V>>> getAsync(K key, N name) {
    return table.readColumn(path(key, name), options, columns::first);
  }

  /** All the columns of a row, to be narrowed and then read. */
  public Slice<N, Column<N, V>> slice(K key) {
    byte[][] row = {keys.encodeExactly(key)};
    return new Slice<>(new SliceQuery(table, options, row, Range.ALL), columns.items());
  }

  /** Reads several whole rows in parallel. The map has every key, in the order given. */
  public Map<K, List<Column<N, V>>> multiGet(Collection<? extends K> rowKeys) {
    return multiGet(rowKeys, UnaryOperator.identity());
  }

  /** Reads the same slice of several rows, such as {@code slice -> slice.reversed().limit(3)}. */
  public Map<K, List<Column<N, V>>> multiGet(
      Collection<? extends K> rowKeys, UnaryOperator<Slice<N, Column<N, V>>> narrow) {
    return block(() -> multiGetAsync(rowKeys, narrow));
  }

  /** As {@link #multiGet(Collection, UnaryOperator)}. */
  public CompletableFuture<Map<K, List<Column<N, V>>>> multiGetAsync(
      Collection<? extends K> rowKeys, UnaryOperator<Slice<N, Column<N, V>>> narrow) {
    return MultiGet.start(rowKeys, key -> narrow.apply(slice(key)));
  }

  /** How many columns a row has. */
  public long count(K key) {
    return slice(key).count();
  }

  /** Deletes a column. */
  public void delete(K key, N name) {
    block(() -> deleteAsync(key, name));
  }

  /** Deletes a row. */
  public void delete(K key) {
    block(() -> deleteAsync(key));
  }

  /** As {@link #delete(Object, Object)}. */
  public CompletableFuture<Void> deleteAsync(K key, N name) {
    return write(Change.delete(path(key, name)));
  }

  /** As {@link #delete(Object)}. */
  public CompletableFuture<Void> deleteAsync(K key) {
    return write(Change.delete(keys.encodeExactly(key)));
  }

  private byte[][] path(K key, N name) {
    return new byte[][] {keys.encodeExactly(key), columns.name().encodeExactly(name)};
  }

  private CompletableFuture<Void> write(Change change) {
    return table.write(List.of(change), options);
  }

  private <T> T block(Supplier<CompletableFuture<T>> call) {
    return table.engine().block(call);
  }
}
