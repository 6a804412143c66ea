package io.colonnade.node.internal.cql.term;

import static io.colonnade.protocol.error.CqlException.invalid;
import static java.util.Objects.requireNonNull;

import io.colonnade.node.internal.cql.parse.CqlParser.MarkerContext;
import io.colonnade.node.internal.cql.parse.Names;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.message.ColumnSpec;
import io.colonnade.protocol.message.Columns;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects a statement's bind markers as its expressions are compiled. */
public final class Variables {
  /** The protocol counts values in two bytes. */
  private static final int MAX_MARKERS = 65_535;

  private final @Nullable ColumnSpec[] specs;
  private final @Nullable Column[] columns;
  private final BitSet nullableLists = new BitSet();
  private int declarations;

  public Variables(int markerCount) {
    if (markerCount > MAX_MARKERS) {
      throw invalid("The statement has " + markerCount + " markers; the limit is " + MAX_MARKERS);
    }
    specs = new ColumnSpec[markerCount];
    columns = new Column[markerCount];
  }

  /** Declares a marker, and returns the term for its value. */
  public Term declare(MarkerContext marker, String keyspace, String table, Receiver receiver) {
    int index = marker.index;
    String name = marker.name() == null ? receiver.name() : Names.of(marker.name());
    specs[index] = new ColumnSpec(keyspace, table, name, receiver.type());
    columns[index] = receiver.column();
    declarations++;
    return inputs -> inputs.value(index);
  }

  /** Lets the list that is bound to this marker hold nulls. */
  public void admitNullElements(MarkerContext marker) {
    nullableLists.set(marker.index);
  }

  /** The markers whose lists may hold nulls. */
  public BitSet nullableLists() {
    return (BitSet) nullableLists.clone();
  }

  public int count() {
    return specs.length;
  }

  /** All the markers, each of which must have been declared. */
  public Columns toColumns() {
    return new Columns(Stream.of(specs).map(spec -> requireNonNull(spec)).toList());
  }

  /**
   * For a statement on this table alone: the marker of each key column, or none if one has none.
   */
  public int[] partitionKeyIndexes(Table table) {
    List<@Nullable Column> targets = Arrays.asList(columns);
    int[] indexes = table.partitionKey().stream().mapToInt(targets::lastIndexOf).toArray();
    return IntStream.of(indexes).allMatch(index -> index >= 0) ? indexes : new int[0];
  }

  /** Rises whenever a marker is declared. */
  int declarations() {
    return declarations;
  }
}
