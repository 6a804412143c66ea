package io.colonnade.it.differential;

import com.datastax.oss.driver.api.core.cql.Row;
import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The reasons for which the node may answer otherwise than Cassandra. Where the rows differ, the
 * node's must be those that Cassandra itself gives to a query that means the same.
 */
enum Explanation {
  /** A server was too busy to answer, or the driver lost its connection to Cassandra. */
  TIMEOUT,

  /** Cassandra failed with an internal error, where the node gives an answer or a proper error. */
  CASSANDRA_BROKE,

  /** Cassandra does not recognize the type of a clustering column that is in descending order. */
  CASSANDRA_MISTOOK_A_DESCENDING_COLUMN,

  /**
   * The node refuses a bad value that Cassandra never gets to, or a null that it takes as a bound.
   */
  CASSANDRA_OVERLOOKED_A_BAD_VALUE,

  /**
   * A conditional batch names only part of a row's key, which Cassandra checks only on applying.
   */
  CASSANDRA_OVERLOOKED_A_PARTIAL_KEY,

  /** Cassandra converts a string or a blob that is given for a tuple or a user type. */
  CASSANDRA_TOOK_A_CONSTANT_FOR_A_TUPLE,

  /** Both refuse a malformed statement, but the node only once it has parsed it. */
  NODE_REFUSED_AFTER_PARSING,

  /**
   * When a condition on static columns alone fails, Cassandra shows the first row that was
   * inserted. The node shows no more than the key of the first row, and none if that one was merely
   * updated.
   */
  NODE_SHOWED_LESS_WITH_THE_STATICS,

  /**
   * A write to an empty list of partitions does nothing, and only one server checks its other keys.
   */
  EMPTY_WRITE,

  /**
   * Cassandra takes an element that was deleted or has expired in a static collection to be
   * contained in it. Where it drops such a row later, the row still counts against LIMIT.
   */
  CASSANDRA_MATCHED_A_DELETED_ELEMENT,

  /** In a condition on one value of a map, Cassandra compares as if it had the type of the keys. */
  CASSANDRA_COMPARED_BY_THE_KEY_TYPE,

  /** Beside a bound on several columns, Cassandra takes a tuple column's bound as one too. */
  CASSANDRA_SPLIT_A_TUPLE,

  /** Cassandra's pages do not add up to its own unpaged answer. */
  CASSANDRA_PAGED_WRONGLY,

  /**
   * Once a row's marker has expired, Cassandra overlooks live cells that are older than it and not
   * selected. It finds the row when the query selects them too.
   */
  CASSANDRA_LOST_A_ROW;

  private static final Set<String> INTERNAL_ERRORS =
      Set.of("ServerError", "ReadFailureException", "WriteFailureException");
  private static final Set<String> LOST_CONNECTION =
      Set.of("ClosedConnectionException", "NodeUnavailableException", "NoNodeAvailableException");
  private static final Pattern UNRECOGNIZED_TYPE =
      Pattern.compile(
          "(?:CONTAINS(?: KEY)? on non-\\w+ column|but found argument|cannot be used as a map|cast_as_|cannot be cast|Ambiguous)");
  private static final Pattern CONSTANT_FOR_A_TUPLE =
      Pattern.compile("(?s)Cannot use .* for value\\(.* of type frozen<(tuple|s\\d).*");
  private static final Pattern EXPIRY = Pattern.compile(" TTL |default_time_to_live = [1-9]");
  private static final Pattern TUPLE_BOUND =
      Pattern.compile(" (c\\d) ([<>]=?) (\\((?:[^()]|\\([^()]*\\))*\\))");
  private static final Pattern BAD_VALUE =
      Pattern.compile(
          "cannot be (null|left unset|empty)|with null or with nothing|list index must be");

  static Optional<Explanation> of(Difference difference, Table table, Client oracle) {
    return Stream.of(values())
        .filter(explanation -> explanation.fits(difference, table, oracle))
        .findFirst();
  }

  private boolean fits(Difference difference, Table table, Client oracle) {
    Step step = difference.step();
    Outcome cassandra = difference.expected();
    Outcome node = difference.actual();
    boolean bothRead =
        !step.writes() && node.succeeded() && !cassandra.error().equals("InvalidQueryException");
    return switch (this) {
      case TIMEOUT ->
          cassandra.timedOut() || node.timedOut() || LOST_CONNECTION.contains(cassandra.error());
      case CASSANDRA_BROKE ->
          INTERNAL_ERRORS.contains(cassandra.error()) && !INTERNAL_ERRORS.contains(node.error());
      case CASSANDRA_MISTOOK_A_DESCENDING_COLUMN ->
          (node.succeeded() || node.failedAfterPlanning())
              && usesDescendingColumn(step, table)
              && UNRECOGNIZED_TYPE.matcher(cassandra.message()).find();
      case CASSANDRA_OVERLOOKED_A_BAD_VALUE ->
          cassandra.succeeded() && BAD_VALUE.matcher(node.message()).find() && hasBadValue(step);
      case CASSANDRA_OVERLOOKED_A_PARTIAL_KEY ->
          wasNotApplied(cassandra) && node.message().contains("needs = or IN on every clustering");
      case CASSANDRA_TOOK_A_CONSTANT_FOR_A_TUPLE ->
          cassandra.succeeded() && CONSTANT_FOR_A_TUPLE.matcher(node.message()).matches();
      case NODE_REFUSED_AFTER_PARSING ->
          cassandra.error().equals("SyntaxError") && node.error().equals("InvalidQueryException");
      case NODE_SHOWED_LESS_WITH_THE_STATICS ->
          !table.statics().isEmpty()
              && wasNotApplied(cassandra)
              && wasNotApplied(node)
              && showsPartOf(node, cassandra)
              && hasStaticCondition(step, table);
      case EMPTY_WRITE ->
          step.writes()
              && step.cql().matches("(?s).*p\\d IN \\(\\).*")
              && Set.of("", "InvalidQueryException")
                  .equals(Sets.newHashSet(cassandra.error(), node.error()));
      case CASSANDRA_MATCHED_A_DELETED_ELEMENT ->
          bothRead
              && cassandra.succeeded()
              && filtersByLostStaticElement(difference, table)
              && cassandra.columns().equals(node.columns())
              && (cassandra.rows().size() >= node.rows().size() || step.cql().contains(" LIMIT "));
      case CASSANDRA_COMPARED_BY_THE_KEY_TYPE ->
          cassandra.succeeded()
              && node.succeeded()
              && wasNotApplied(cassandra) != wasNotApplied(node)
              && hasConditionOnAMapValue(step, table);
      case CASSANDRA_SPLIT_A_TUPLE -> {
        String cql = TUPLE_BOUND.matcher(step.cql()).replaceAll(" ($1) $2 ($3)");
        yield !step.writes()
            && step.cql().contains(" (c")
            && !cql.equals(step.cql())
            && oracle.run(step.reworded(cql)).join().matches(node);
      }
      case CASSANDRA_PAGED_WRONGLY -> bothRead && oracle.run(step.unpaged()).join().matches(node);
      case CASSANDRA_LOST_A_ROW ->
          bothRead
              && (!cassandra.succeeded()
                  || (cassandra.columns().equals(node.columns())
                      && cassandra.variables().equals(node.variables())))
              && oracle
                  .run(step.alsoSelecting(Table.names(table.cells())).unpaged())
                  .join()
                  .widens(node);
    };
  }

  private static boolean usesDescendingColumn(Step step, Table table) {
    return table.clustering().stream()
        .map(Table.Column::name)
        .anyMatch(name -> table.definition().contains(name + " DESC") && step.cql().contains(name));
  }

  private static boolean wasNotApplied(Outcome outcome) {
    return outcome.columns().contains("[applied] boolean") && !outcome.rows().get(0).getBoolean(0);
  }

  private static boolean showsPartOf(Outcome node, Outcome cassandra) {
    Row part = node.rows().get(0);
    Row whole = cassandra.rows().get(0);
    return part.size() == 1
        || (node.columns().equals(cassandra.columns())
            && IntStream.range(0, part.size())
                .allMatch(
                    i -> part.isNull(i) || part.getBytesUnsafe(i).equals(whole.getBytesUnsafe(i))));
  }

  /**
   * Whether a condition is on a static column, or follows no clustering column in its statement.
   */
  private static boolean hasStaticCondition(Step step, Table table) {
    return table.statics().stream().anyMatch(column -> step.cql().contains(" IF " + column.name()))
        || Splitter.onPattern("INSERT|UPDATE|DELETE")
            .splitToStream(step.cql())
            .anyMatch(part -> part.contains(" IF ") && !part.contains("c0"));
  }

  private static boolean filtersByLostStaticElement(Difference difference, Table table) {
    return table.statics().stream()
        .filter(column -> column.type().multiCell())
        .map(Table.Column::name)
        .filter(name -> difference.step().cql().contains(name + " CONTAINS"))
        .anyMatch(
            name -> difference.history().stream().anyMatch(write -> removesElements(write, name)));
  }

  /** Whether a write, or the table's definition, can delete an element or let one expire. */
  private static boolean removesElements(String statement, String column) {
    return Stream.of("[", " -").anyMatch(sign -> statement.contains(column + sign))
        || (statement.contains(column.replace("\"", "")) && EXPIRY.matcher(statement).find());
  }

  private static boolean hasConditionOnAMapValue(Step step, Table table) {
    return table.cells().stream()
        .filter(
            column ->
                column.type().kind() == Type.Kind.MAP
                    && !column.type().part(0).cql().equals(column.type().element().cql()))
        .anyMatch(
            column ->
                Stream.of(" IF ", " AND ")
                    .anyMatch(word -> step.cql().contains(word + column.name() + "[")));
  }

  private static boolean hasBadValue(Step step) {
    return Pattern.compile("\\bnull\\b|" + Step.UNSET + "|''|0x\\b|\\[]|\\{}|-1\\b")
        .matcher(step.cql() + step.values())
        .find();
  }
}
