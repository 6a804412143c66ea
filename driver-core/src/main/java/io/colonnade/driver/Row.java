package io.colonnade.driver;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One immutable row of a result. Columns are found by index, from 0, or by name: exactly, or else
 * ignoring case.
 *
 * <p>A getter accepts any column whose values fit its type without loss, so {@code getLong} reads
 * an {@code int}. For a null column, object getters give null and collection getters an empty
 * collection. Primitive getters throw {@link CodecException}, because 0 would be a wrong answer:
 * ask {@link #isNull(int)} first, or use {@code get(index, Integer.class)}.
 */
public interface Row {
  /** The columns, in order. */
  List<ColumnInfo> columns();

  /**
   * The index of a column.
   *
   * @throws IllegalArgumentException if there is none of that name
   */
  int indexOf(String name);

  /** Whether the column has no value. */
  boolean isNull(int index);

  /** Whether the column has no value. */
  default boolean isNull(String name) {
    return isNull(indexOf(name));
  }

  /** The value as the given type, which may be an enum or have a {@link Codec}. */
  <T> @Nullable T get(int index, Class<T> type);

  /** The value as the given type, which may be an enum or have a {@link Codec}. */
  default <T> @Nullable T get(String name, Class<T> type) {
    return get(indexOf(name), type);
  }

  /**
   * The value as its column's usual Java type. A tuple is a list, and a user type a map by field.
   */
  default @Nullable Object getObject(int index) {
    return get(index, Object.class);
  }

  /**
   * The value as its column's usual Java type. A tuple is a list, and a user type a map by field.
   */
  default @Nullable Object getObject(String name) {
    return getObject(indexOf(name));
  }

  /** The value as text. */
  @Nullable String getString(int index);

  /** The value as text. */
  default @Nullable String getString(String name) {
    return getString(indexOf(name));
  }

  /** The value as a {@code boolean}. */
  boolean getBoolean(int index);

  /** The value as a {@code boolean}. */
  default boolean getBoolean(String name) {
    return getBoolean(indexOf(name));
  }

  /** The value as a {@code byte}. */
  byte getByte(int index);

  /** The value as a {@code byte}. */
  default byte getByte(String name) {
    return getByte(indexOf(name));
  }

  /** The value as a {@code short}. */
  short getShort(int index);

  /** The value as a {@code short}. */
  default short getShort(String name) {
    return getShort(indexOf(name));
  }

  /** The value as an {@code int}. */
  int getInt(int index);

  /** The value as an {@code int}. */
  default int getInt(String name) {
    return getInt(indexOf(name));
  }

  /** The value as a {@code long}. */
  long getLong(int index);

  /** The value as a {@code long}. */
  default long getLong(String name) {
    return getLong(indexOf(name));
  }

  /** The value as a {@code float}. */
  float getFloat(int index);

  /** The value as a {@code float}. */
  default float getFloat(String name) {
    return getFloat(indexOf(name));
  }

  /** The value as a {@code double}. */
  double getDouble(int index);

  /** The value as a {@code double}. */
  default double getDouble(String name) {
    return getDouble(indexOf(name));
  }

  /** A copy of a blob. */
  default byte @Nullable [] getBytes(int index) {
    return get(index, byte[].class);
  }

  /** A copy of a blob. */
  default byte @Nullable [] getBytes(String name) {
    return getBytes(indexOf(name));
  }

  /** A uuid or timeuuid. */
  default @Nullable UUID getUuid(int index) {
    return get(index, UUID.class);
  }

  /** A uuid or timeuuid. */
  default @Nullable UUID getUuid(String name) {
    return getUuid(indexOf(name));
  }

  /** A timestamp. */
  default @Nullable Instant getInstant(int index) {
    return get(index, Instant.class);
  }

  /** A timestamp. */
  default @Nullable Instant getInstant(String name) {
    return getInstant(indexOf(name));
  }

  /** A date. */
  default @Nullable LocalDate getLocalDate(int index) {
    return get(index, LocalDate.class);
  }

  /** A date. */
  default @Nullable LocalDate getLocalDate(String name) {
    return getLocalDate(indexOf(name));
  }

  /** A time of day. */
  default @Nullable LocalTime getLocalTime(int index) {
    return get(index, LocalTime.class);
  }

  /** A time of day. */
  default @Nullable LocalTime getLocalTime(String name) {
    return getLocalTime(indexOf(name));
  }

  /** A decimal, or any whole number. */
  default @Nullable BigDecimal getBigDecimal(int index) {
    return get(index, BigDecimal.class);
  }

  /** A decimal, or any whole number. */
  default @Nullable BigDecimal getBigDecimal(String name) {
    return getBigDecimal(indexOf(name));
  }

  /** The elements of a list, set or vector. */
  <E> List<E> getList(int index, Class<E> elementType);

  /** The elements of a list, set or vector. */
  default <E> List<E> getList(String name, Class<E> elementType) {
    return getList(indexOf(name), elementType);
  }

  /** The elements of a set, in the server's order. */
  <E> Set<E> getSet(int index, Class<E> elementType);

  /** The elements of a set, in the server's order. */
  default <E> Set<E> getSet(String name, Class<E> elementType) {
    return getSet(indexOf(name), elementType);
  }

  /** The entries of a map, in the server's order. */
  <K, V> Map<K, V> getMap(int index, Class<K> keyType, Class<V> valueType);

  /** The entries of a map, in the server's order. */
  default <K, V> Map<K, V> getMap(String name, Class<K> keyType, Class<V> valueType) {
    return getMap(indexOf(name), keyType, valueType);
  }
}
