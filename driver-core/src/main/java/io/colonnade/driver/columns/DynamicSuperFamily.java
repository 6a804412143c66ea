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
 * A {@link DynamicFamily} with one more name in each verb: a row holds super columns, sorted by
 * name, and each of those holds columns. A super column exists while it has a column.
 *
 * @param <K> the type of row keys
 * @param <S> the type of super column names
 * @param <N> the type of column names
 * @param <V> the type of values
 */
public final class DynamicSuperFamily<K, S, N, V> {
  private final FamilyTable table;
  private final Field<K> keys;
  private final Field<S> superNames;
  private final ColumnReader<N, V> columns;
  private final Options options;

  private DynamicSuperFamily(
      FamilyTable table,
      Field<K> keys,
      Field<S> superNames,
      ColumnReader<N, V> columns,
      Options options) {
    this.table = table;
    this.keys = keys;
    this.superNames = superNames;
    this.columns = columns;
    this.options = options;
  }

  /** The same as {@link Keyspace#superFamily}. */
  public static <K, S, N, V> DynamicSuperFamily<K, S, N, V> of(
      Keyspace keyspace,
      String name,
      Class<K> keyType,
      Class<S> superNameType,
      Class<N> nameType,
      Class<V> valueType) {
    Codecs codecs = Engine.of(keyspace.session()).codecs();
    String of = " of " + keyspace + "." + name;
    Field<K> keys = Field.of(codecs, "row key" + of, keyType);
    Field<S> superNames = Field.of(codecs, "super column name" + of, superNameType);
    Field<N> names = Field.of(codecs, "column name" + of, nameType);
    Field<V> values = Field.of(codecs, "value" + of, valueType);
    return new DynamicSuperFamily<>(
        new FamilyTable(keyspace, name, List.of(keys, superNames, names, values)),
        keys,
        superNames,
        new ColumnReader<>(names, values, 1),
        keyspace.session().options());
  }

  /**
   * Creates the family's table, in a keyspace that exists.
   *
   * @throws io.colonnade.driver.CodecException if the table exists with other types
   */
  public DynamicSuperFamily<K, S, N, V> createIfAbsent() {
    table.createIfAbsent();
    return this;
  }

  /** A cheap view whose calls use these options. */
  public DynamicSuperFamily<K, S, N, V> with(Option... overrides) {
    return new DynamicSuperFamily<>(table, keys, superNames, columns, options.with(overrides));
  }

  /** Sets a column. */
  public void put(K key, S superName, N name, V value) {
    block(() -> putAsync(key, superName, name, value));
  }

  /** As {@link #put}. */
  public CompletableFuture<Void> putAsync(K key, S superName, N name, V value) {
    return write(Change.put(columns.value().encode(value), path(key, superName, name)));
  }

  /** Sets several columns of a super column atomically, and leaves its others alone. */
  public void putAll(K key, S superName, Map<? extends N, ? extends V> values) {
    mutate(key).putAll(superName, values).apply();
  }

  /** Starts several changes to one row, which are applied atomically and in the order given. */
  public SuperRowMutation<S, N, V> mutate(K key) {
    return new SuperRowMutation<>(
        new Changes(table, options), keys.encodeExactly(key), superNames, columns);
  }

  /** Reads a column. */
  public Optional<Column<N, V>> get(K key, S superName, N name) {
    return block(() -> getAsync(key, superName, name));
  }

  /** Reads a super column with all its columns. */
  public Optional<SuperColumn<S, N, V>> get(K key, S superName) {
    return block(() -> getAsync(key, superName));
  }

  /** As {@link #get(Object, Object, Object)}. */
  public CompletableFuture<Optional<Column<N, V>>> getAsync(K key, S superName, N name) {
    return table.readColumn(path(key, superName, name), options, columns::first);
  }

  /** As {@link #get(Object, Object)}. */
  public CompletableFuture<Optional<SuperColumn<S, N, V>>> getAsync(K key, S superName) {
    return slice(key, superName)
        .listAsync()
        .thenApply(
            found ->
                found.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new SuperColumn<>(superName, found)));
  }

  /** All the super columns of a row, to be narrowed and then read. */
  public Slice<S, SuperColumn<S, N, V>> slice(K key) {
    byte[][] row = {keys.encodeExactly(key)};
    return new Slice<>(
        new SliceQuery(table, options, row, Range.ALL),
        new Slice.Items<>(
            superNames,
            SuperColumn::name,
            range -> new SuperColumnAssembler<>(superNames, columns, range.reversed())));
  }

  /** All the columns of a super column, to be narrowed and then read. */
  public Slice<N, Column<N, V>> slice(K key, S superName) {
    return new Slice<>(
        new SliceQuery(table, options, path(key, superName), Range.ALL), columns.items());
  }

  /** Reads several whole rows in parallel. The map has every key, in the order given. */
  public Map<K, List<SuperColumn<S, N, V>>> multiGet(Collection<? extends K> rowKeys) {
    return multiGet(rowKeys, UnaryOperator.identity());
  }

  /** Reads the same slice of several rows, such as {@code slice -> slice.reversed().limit(3)}. */
  public Map<K, List<SuperColumn<S, N, V>>> multiGet(
      Collection<? extends K> rowKeys, UnaryOperator<Slice<S, SuperColumn<S, N, V>>> narrow) {
    return block(() -> multiGetAsync(rowKeys, narrow));
  }

  /** As {@link #multiGet(Collection, UnaryOperator)}. */
  public CompletableFuture<Map<K, List<SuperColumn<S, N, V>>>> multiGetAsync(
      Collection<? extends K> rowKeys, UnaryOperator<Slice<S, SuperColumn<S, N, V>>> narrow) {
    return MultiGet.start(rowKeys, key -> narrow.apply(slice(key)));
  }

  /** How many super columns a row has. */
  public long count(K key) {
    return slice(key).count();
  }

  /** How many columns a super column has. */
  public long count(K key, S superName) {
    return slice(key, superName).count();
  }

  /** Deletes a column. */
  public void delete(K key, S superName, N name) {
    block(() -> deleteAsync(key, superName, name));
  }

  /** Deletes a super column. */
  public void delete(K key, S superName) {
    block(() -> deleteAsync(key, superName));
  }

  /** Deletes a row. */
  public void delete(K key) {
    block(() -> deleteAsync(key));
  }

  /** As {@link #delete(Object, Object, Object)}. */
  public CompletableFuture<Void> deleteAsync(K key, S superName, N name) {
    return write(Change.delete(path(key, superName, name)));
  }

  /** As {@link #delete(Object, Object)}. */
  public CompletableFuture<Void> deleteAsync(K key, S superName) {
    return write(Change.delete(path(key, superName)));
  }

  /** As {@link #delete(Object)}. */
  public CompletableFuture<Void> deleteAsync(K key) {
    return write(Change.delete(keys.encodeExactly(key)));
  }

  private byte[][] path(K key, S superName) {
    return new byte[][] {keys.encodeExactly(key), superNames.encodeExactly(superName)};
  }

  private byte[][] path(K key, S superName, N name) {
    return new byte[][] {
      keys.encodeExactly(key),
      superNames.encodeExactly(superName),
      columns.name().encodeExactly(name)
    };
  }

  private CompletableFuture<Void> write(Change change) {
    return table.write(List.of(change), options);
  }

  private <T> T block(Supplier<CompletableFuture<T>> call) {
    return table.engine().block(call);
  }
}
