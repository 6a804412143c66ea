package io.colonnade.driver.internal.request;

import static java.util.Objects.requireNonNull;

import io.colonnade.driver.CodecException;
import io.colonnade.driver.InvalidQueryException;
import io.colonnade.driver.Unset;
import io.colonnade.driver.internal.codec.Codecs;
import io.colonnade.driver.internal.cql.UsingClause;
import io.colonnade.driver.internal.lane.Binder;
import io.colonnade.driver.internal.result.Layout;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Date;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A statement's values as the user gave them: by position, or else by name. */
final class JavaValues {
  private final @Nullable Object[] positional;
  private final @Nullable Map<String, @Nullable Object> named;

  private JavaValues(@Nullable Object[] positional, @Nullable Map<String, @Nullable Object> named) {
    this.positional = positional;
    this.named = named;
  }

  static JavaValues positional(@Nullable Object[] values) {
    return new JavaValues(values, null);
  }

  static JavaValues named(Map<String, @Nullable Object> values) {
    return new JavaValues(new Object[0], values);
  }

  boolean isEmpty() {
    return named == null ? positional.length == 0 : named.isEmpty();
  }

  /** These values, with one more at each marker that a clause has added. */
  JavaValues with(UsingClause clause, List<Integer> markers, Object value) {
    if (markers.isEmpty()) {
      return this;
    }
    if (named != null) {
      Map<String, @Nullable Object> more = new HashMap<>(named);
      more.put(clause.markerName(), value);
      return named(more);
    }
    List<@Nullable Object> more = new ArrayList<>(Arrays.asList(positional));
    markers.forEach(index -> more.add(Math.min(index, more.size()), value));
    return positional(more.toArray());
  }

  Binder bind(CqlQuery query, Layout variables) {
    return bind(query, variables, named == null ? positional : inOrder(named, variables).toArray());
  }

  static Binder bind(CqlQuery query, Layout variables, @Nullable Object[] values) {
    checkCount(variables, values.length);
    Binder binder = query.binder();
    for (int i = 0; i < values.length; i++) {
      Object value = values[i];
      try {
        if (value == Unset.VALUE) {
          binder.addUnset();
        } else {
          binder.add(variables.codec(i, Object.class), value);
        }
      } catch (CodecException e) {
        throw variables.explain(
            "bind a " + requireNonNull(value).getClass().getTypeName() + " to", i, e);
      }
    }
    return binder;
  }

  static void checkCount(Layout variables, int given) {
    if (given != variables.size()) {
      throw new InvalidQueryException(
          "The statement has "
              + variables.size()
              + " markers "
              + variables.names()
              + ", but "
              + given
              + " values were given.");
    }
  }

  /** A server folds the names of markers to lower case unless they are quoted. */
  private static List<@Nullable Object> inOrder(
      Map<String, @Nullable Object> byName, Layout variables) {
    Map<String, String> givenNames = new HashMap<>();
    for (String name : byName.keySet()) {
      String marker = variables.find(name) >= 0 ? name : name.toLowerCase(Locale.ROOT);
      if (variables.find(marker) < 0 || givenNames.put(marker, name) != null) {
        throw new InvalidQueryException(
            "The value named "
                + name
                + " has no marker of its own. The statement has "
                + variables.names()
                + ".");
      }
    }
    List<@Nullable Object> values = new ArrayList<>();
    for (String marker : variables.names()) {
      if (!givenNames.containsKey(marker)) {
        throw new InvalidQueryException(
            "No value is named " + marker + ". Give Unset.VALUE to leave its column alone.");
      }
      values.add(byName.get(givenNames.get(marker)));
    }
    return values;
  }

  /** A copy that the caller's later changes to its arrays, buffers and collections do not reach. */
  JavaValues snapshot(Codecs codecs) {
    if (named == null) {
      return positional(Arrays.stream(positional).map(value -> copy(value, codecs)).toArray());
    }
    Map<String, @Nullable Object> copies = new HashMap<>();
    named.forEach((name, value) -> copies.put(name, copy(value, codecs)));
    return named(copies);
  }

  private static @Nullable Object copy(@Nullable Object value, Codecs codecs) {
    if (value == null || codecs.isCustom(value.getClass())) {
      return value;
    }
    if (value instanceof ByteBuffer buffer) {
      return ByteBuffer.allocate(buffer.remaining()).put(buffer.duplicate()).flip();
    }
    if (value instanceof Collection<?> collection) {
      return Arrays.asList(collection.stream().map(element -> copy(element, codecs)).toArray());
    }
    if (value instanceof Map<?, ?> map) {
      Map<@Nullable Object, @Nullable Object> copy = new LinkedHashMap<>();
      map.forEach((key, element) -> copy.put(copy(key, codecs), copy(element, codecs)));
      return copy;
    }
    if (value.getClass().isArray()) {
      int length = Array.getLength(value);
      Object copy = Array.newInstance(value.getClass().getComponentType(), length);
      System.arraycopy(value, 0, copy, 0, length);
      return copy;
    }
    return value.getClass() == Date.class ? Date.from(((Date) value).toInstant()) : value;
  }

  /** A lower bound on the size of the values once they are bound. */
  long estimatedSize() {
    long size = 0;
    for (Object value : named == null ? positional : named.values().toArray()) {
      if (value instanceof byte[] bytes) {
        size += bytes.length;
      } else if (value instanceof ByteBuffer buffer) {
        size += buffer.remaining();
      } else if (value instanceof String text) {
        size += text.length();
      }
    }
    return size;
  }
}
