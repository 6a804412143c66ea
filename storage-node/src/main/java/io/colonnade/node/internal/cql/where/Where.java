package io.colonnade.node.internal.cql.where;

import static io.colonnade.protocol.error.CqlException.invalid;
import static java.util.Objects.requireNonNull;

import io.colonnade.node.internal.cql.parse.CqlParser.WhereContext;
import io.colonnade.node.internal.cql.term.Inputs;
import io.colonnade.node.internal.cql.term.Planning;
import io.colonnade.node.internal.cql.term.RowView;
import io.colonnade.node.internal.cql.term.Term;
import io.colonnade.node.internal.data.Clustering;
import io.colonnade.node.internal.data.PartitionKey;
import io.colonnade.node.internal.data.Slice;
import io.colonnade.node.internal.data.TokenRange;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.node.internal.schema.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A checked WHERE clause, sorted into what names partitions, what names rows within them, and the
 * filters that are left. Each kind of statement then says how much of that it allows.
 */
public final class Where {
  /** A part of a composite partition key takes a length and an end mark. */
  private static final int COMPOSITE_OVERHEAD = 3;

  private static final List<Slice> THE_ONLY_ROW = List.of(Slice.row(Clustering.EMPTY));

  private final Table table;
  private final List<Restriction> all;
  private final TokenBounds tokens;
  private final @Nullable KeyPrefix partitionKey;
  private final KeyPrefix clusteringPrefix;
  private final List<Restriction> clusteringBounds = new ArrayList<>();
  private final List<Restriction> filters = new ArrayList<>();

  private Where(Table table, List<Restriction> restrictions, TokenBounds tokens) {
    requireCombinable(restrictions);
    this.table = table;
    this.all = List.copyOf(restrictions);
    this.tokens = tokens;
    this.partitionKey = planPartitionKey();
    this.clusteringPrefix = planClustering();
    all.stream().filter(r -> !r.first().isPrimaryKey()).forEach(filters::add);
    filters.forEach(Where::requireFilterable);
  }

  public static Where of(Planning planning, @Nullable WhereContext clause) {
    Relations relations = new Relations(planning);
    if (clause != null) {
      clause.relation().forEach(relations::visit);
    }
    return new Where(
        planning.table(), relations.restrictions, new TokenBounds(relations.tokenBounds));
  }

  /** The clause that an INSERT's key columns amount to. */
  public static Where equalities(Table table, Map<Column, Term> values) {
    List<Restriction> restrictions = new ArrayList<>();
    values.forEach(
        (column, term) -> restrictions.add(Restriction.of(column, Comparison.EQUAL, term)));
    return new Where(table, restrictions, new TokenBounds(List.of()));
  }

  /** Whether the whole partition key is given by = or IN. Otherwise a token range is scanned. */
  public boolean namesPartitions() {
    return partitionKey != null;
  }

  /** Whether every clustering column is given by = or IN. */
  public boolean namesRows() {
    return clusteringPrefix.length() == table.clustering().size();
  }

  public boolean hasPartitionIn() {
    return partitionKey != null && partitionKey.hasIn();
  }

  public boolean hasClusteringIn() {
    return clusteringPrefix.hasIn();
  }

  public boolean usesToken() {
    return !tokens.isEmpty();
  }

  public boolean restricts(Column.Kind kind) {
    return all.stream().anyMatch(restriction -> restriction.first().kind() == kind);
  }

  /** Whether the column has a relation of its own with one value. */
  public boolean fixes(Column column) {
    return all.stream()
        .anyMatch(r -> r.comparison() == Comparison.EQUAL && r.columns().contains(column));
  }

  /** The columns whose relations can only be met by reading rows and dropping some. */
  public List<Column> filteredColumns() {
    return filters.stream().flatMap(filter -> filter.columns().stream()).distinct().toList();
  }

  /** The partitions named, in the order of their key values. See {@link #namesPartitions}. */
  public List<PartitionKey> keys(Inputs inputs) {
    List<byte[][]> combinations = requireNonNull(partitionKey).bind(inputs);
    List<PartitionKey> keys = new ArrayList<>(combinations.size());
    for (byte[][] values : combinations) {
      KeyPrefix.requireShort(values, values.length > 1 ? COMPOSITE_OVERHEAD : 0, "partition key");
      if (values.length == 1 && values[0].length == 0) {
        throw invalid("A partition key cannot be empty");
      }
      keys.add(PartitionKey.of(values));
    }
    if (usesToken()) {
      keys.removeIf(tokens.keyFilter(inputs).negate());
    }
    return keys;
  }

  public TokenRange tokenRange(Inputs inputs) {
    return tokens.range(inputs);
  }

  /** The rows named, for writing. See {@link #namesRows}. */
  public List<Clustering> rows(Inputs inputs) {
    if (table.clustering().isEmpty()) {
      return List.of(Clustering.EMPTY);
    }
    List<byte[][]> combinations = clusteringPrefix.bind(inputs);
    List<Clustering> rows = new ArrayList<>(combinations.size());
    for (byte[][] values : combinations) {
      KeyPrefix.requireShort(values, 0, "clustering key");
      rows.add(Clustering.of(table, values));
    }
    return rows;
  }

  /** The rows of each partition that the clustering key picks out, sorted and disjoint. */
  public List<Slice> slices(Inputs inputs) {
    if (table.clustering().isEmpty()) {
      return THE_ONLY_ROW;
    }
    List<byte[][]> bounds = new ArrayList<>(clusteringBounds.size());
    for (Restriction bound : clusteringBounds) {
      bounds.add(bound.operands().bind(inputs).get(0));
      KeyPrefix.requireShort(bounds.get(bounds.size() - 1), 0, "clustering bound");
    }
    List<Slice> slices = new ArrayList<>(1);
    for (byte[][] prefix : clusteringPrefix.bind(inputs)) {
      List<Slice> under =
          List.of(
              namesRows()
                  ? Slice.row(Clustering.of(table, prefix))
                  : Slice.of(table, prefix, true, prefix, true));
      for (int i = 0; i < bounds.size(); i++) {
        Comparison comparison = clusteringBounds.get(i).comparison();
        under = ClusteringRange.narrow(table, under, prefix, comparison, bounds.get(i));
      }
      slices.addAll(under);
    }
    return Slice.union(slices);
  }

  /** The test for what keys and slices do not cover, or null if they cover all. */
  public @Nullable Predicate<RowView> filter(Inputs inputs) {
    if (filters.isEmpty()) {
      return null;
    }
    List<Predicate<RowView>> tests = filters.stream().map(r -> r.filter(inputs)).toList();
    return row -> {
      for (Predicate<RowView> test : tests) {
        if (!test.test(row)) {
          return false;
        }
      }
      return true;
    };
  }

  private @Nullable KeyPrefix planPartitionKey() {
    List<Restriction> onKey = inKeyOrder(Column.Kind.PARTITION_KEY);
    if (onKey.size() == table.partitionKey().size()
        && onKey.stream().allMatch(Restriction::isPointwise)) {
      return new KeyPrefix(onKey);
    }
    filters.addAll(onKey);
    return null;
  }

  /** Values for the first columns, then bounds on the next. Anything further on is a filter. */
  private KeyPrefix planClustering() {
    List<Restriction> prefix = new ArrayList<>();
    int next = 0;
    for (Restriction restriction : inKeyOrder(Column.Kind.CLUSTERING)) {
      if (restriction.first().position() != next || restriction.isOnElements()) {
        filters.add(restriction);
      } else if (restriction.isPointwise()) {
        prefix.add(restriction);
        next += restriction.columns().size();
      } else {
        clusteringBounds.add(restriction);
      }
    }
    return new KeyPrefix(prefix);
  }

  private List<Restriction> inKeyOrder(Column.Kind kind) {
    return all.stream()
        .filter(restriction -> restriction.first().kind() == kind)
        .sorted(Comparator.comparingInt(restriction -> restriction.first().position()))
        .toList();
  }

  private static void requireCombinable(List<Restriction> restrictions) {
    Map<String, List<Restriction>> byColumn = new HashMap<>();
    for (Restriction restriction : restrictions) {
      for (Column column : restriction.columns()) {
        List<Restriction> earlier = byColumn.computeIfAbsent(column.name(), n -> new ArrayList<>());
        // The first two stand for all: a third is only allowed if they are all on elements.
        if (!earlier.stream().limit(2).allMatch(restriction::combinesWith)) {
          throw invalid(
              "Column "
                  + column.name()
                  + " has relations that cannot be combined. Give it one = or IN, or at most one"
                  + " bound on each side, starting at the same column");
        }
        earlier.add(restriction);
      }
    }
  }

  private static void requireFilterable(Restriction filter) {
    boolean tupleIn = filter.comparison() == Comparison.IN && filter.columns().size() > 1;
    if (tupleIn || (filter.tupleForm() && filter.comparison().isRange())) {
      throw invalid(
          "A range or IN on the tuple that starts at "
              + filter.first().name()
              + " needs all earlier clustering columns to have = or IN");
    }
  }
}
