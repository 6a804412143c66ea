package io.colonnade.driver;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * CQL with its values and options, ready to be executed any number of times. It is immutable,
 * though the values are read only when it is executed. Its {@code toString} shows no value.
 */
public sealed interface Statement permits Statement.Positional, Statement.Named, Batch {
  /**
   * A statement with one value for each {@code ?}. Null deletes, and {@link Unset} leaves alone.
   */
  static Statement of(String cql, @Nullable Object... values) {
    // Java passes a lone null as the array itself.
    List<@Nullable Object> list = Arrays.asList(values == null ? new Object[1] : values.clone());
    return new Positional(cql, Collections.unmodifiableList(list), Options.NONE);
  }

  /** A statement with one value for each {@code :name}. */
  static Statement named(String cql, Map<String, ? extends @Nullable Object> values) {
    return new Named(
        cql,
        Collections.unmodifiableMap(new HashMap<String, @Nullable Object>(values)),
        Options.NONE);
  }

  /** The options that override the session's for this statement. */
  Options options();

  /** The same statement with more options. */
  Statement with(Option... overrides);

  /** The result of {@link Statement#of}. */
  record Positional(String cql, List<@Nullable Object> values, Options options)
      implements Statement {
    @Override
    public Statement with(Option... overrides) {
      return new Positional(cql, values, options.with(overrides));
    }

    @Override
    public String toString() {
      return cql;
    }
  }

  /** The result of {@link Statement#named}. */
  record Named(String cql, Map<String, @Nullable Object> values, Options options)
      implements Statement {
    @Override
    public Statement with(Option... overrides) {
      return new Named(cql, values, options.with(overrides));
    }

    @Override
    public String toString() {
      return cql;
    }
  }
}
