package io.colonnade.driver.internal.result;

import io.colonnade.driver.CodecException;
import io.colonnade.driver.ColumnInfo;
import io.colonnade.driver.internal.codec.CellCodec;
import io.colonnade.driver.internal.codec.Codecs;
import io.colonnade.driver.internal.codec.JavaType;
import io.colonnade.driver.internal.lane.RowLayout;
import io.colonnade.protocol.message.ColumnSpec;
import io.colonnade.protocol.message.Columns;
import io.colonnade.protocol.types.CqlType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a result or the markers of a statement, with the codec last used for each.
 * Thread-safe.
 */
public final class Layout implements RowLayout {
  public static final Layout EMPTY = new Layout(Columns.NONE, Codecs.BUILT_IN);

  private record Choice(Class<?> javaType, CellCodec<?> codec) {}

  private final List<ColumnSpec> specs;
  private final Codecs codecs;
  private final CqlType[] types;
  private final Map<String, Integer> indexes = new HashMap<>();

  // Threads may race on these entries, since a choice is immutable.
  private final @Nullable Choice[] choices;

  public Layout(Columns columns, Codecs codecs) {
    this.specs = columns.specs();
    this.codecs = codecs;
    this.types = new CqlType[specs.size()];
    this.choices = new Choice[specs.size()];
    for (int i = 0; i < types.length; i++) {
      types[i] = specs.get(i).type();
      indexes.putIfAbsent(specs.get(i).name(), i);
    }
  }

  @Override
  public int size() {
    return types.length;
  }

  @Override
  public String name(int column) {
    return specs.get(column).name();
  }

  @Override
  public CqlType type(int column) {
    return types[column];
  }

  @Override
  public int find(String name) {
    return indexes.getOrDefault(name, -1);
  }

  public List<ColumnSpec> specs() {
    return specs;
  }

  public List<ColumnInfo> describe() {
    return specs.stream().map(spec -> new ColumnInfo(spec.name(), spec.type().cqlName())).toList();
  }

  public List<String> names() {
    return specs.stream().map(ColumnSpec::name).toList();
  }

  /** Whether values that were serialized for an older layout mean the same in this one. */
  public boolean accepts(Layout older) {
    return size() == older.size() && acceptsEach(List.of(types), List.of(older.types));
  }

  private static boolean acceptsEach(List<CqlType> types, List<CqlType> older) {
    return types.size() >= older.size()
        && IntStream.range(0, older.size()).allMatch(i -> accepts(types.get(i), older.get(i)));
  }

  /** A user type may gain fields, since a value can leave off those at the end. */
  private static boolean accepts(CqlType type, CqlType older) {
    return type.equals(older)
        || (type.getClass() == older.getClass()
            && !older.children().isEmpty()
            && acceptsEach(type.children(), older.children()));
  }

  /** The codec between a column and a class. Its failure does not name the column. */
  @SuppressWarnings("unchecked") // A choice is reused only for the class that it was made for.
  public <T> CellCodec<T> codec(int column, Class<T> javaType) {
    Choice choice = choices[column];
    if (choice == null || choice.javaType() != javaType) {
      choice = new Choice(javaType, codecs.find(types[column], javaType));
      choices[column] = choice;
    }
    return (CellCodec<T>) choice.codec();
  }

  CellCodec<Object> codec(int column, JavaType javaType) {
    return codecs.find(types[column], javaType);
  }

  /** Puts the column's name and type before a codec's complaint. */
  public CodecException explain(String action, int column, CodecException problem) {
    ColumnSpec spec = specs.get(column);
    return new CodecException(
        "Cannot "
            + action
            + " "
            + spec.keyspace()
            + "."
            + spec.table()
            + "."
            + spec.name()
            + ", of type "
            + spec.type()
            + ": "
            + problem.getMessage()
            + ".",
        problem.getCause());
  }
}
