package io.colonnade.it.differential;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.AllNodesFailedException;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.ColumnDefinitions;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.type.DataType;
import com.datastax.oss.driver.api.core.type.DataTypes;
import com.datastax.oss.driver.api.core.type.codec.TypeCodec;
import com.datastax.oss.protocol.internal.util.Bytes;
import com.google.common.collect.Streams;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * What a server made of one statement, over all its pages.
 *
 * @param error the driver's class for the error, or empty
 * @param message the error's text, which is never compared
 * @param variables the markers of a prepared statement, and those that give its partition key
 * @param columns the name and type of each column
 */
record Outcome(
    String error, String message, String variables, List<String> columns, List<Row> rows) {
  private static final Set<String> UNDECIDED =
      Set.of(
          "DriverTimeoutException",
          "ReadTimeoutException",
          "WriteTimeoutException",
          "CASWriteUnknownException");

  /** How Cassandra types some functions of a timeuuid. The bytes are those of a timeuuid. */
  private static final String LEGACY_TIMEUUID =
      "'org.apache.cassandra.db.marshal.LegacyTimeUUIDType'";

  /** Cassandra keeps whichever spelling of these it was sent first. */
  private static final Pattern JSON_FUNCTION = Pattern.compile("system\\.(to|from)json");

  private static final ByteBuffer NAN = ByteBuffer.wrap("NaN".getBytes(UTF_8));

  static Outcome failed(Throwable failure) {
    Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
    if (cause instanceof AllNodesFailedException all && !all.getAllErrors().isEmpty()) {
      cause = all.getAllErrors().values().iterator().next().get(0);
    }
    return new Outcome(
        cause.getClass().getSimpleName(),
        String.valueOf(cause.getMessage()),
        "",
        List.of(),
        List.of());
  }

  static Outcome of(String variables, AsyncResultSet lastPage, List<Row> rows) {
    return new Outcome("", "", variables, describe(lastPage.getColumnDefinitions()), rows);
  }

  static List<String> describe(ColumnDefinitions columns) {
    return Streams.stream(columns)
        .map(
            column ->
                JSON_FUNCTION.matcher(column.getName().asInternal()).replaceAll("system.$1_json")
                    + " "
                    + column.getType().asCql(false, true).replace(LEGACY_TIMEUUID, "timeuuid"))
        .toList();
  }

  boolean succeeded() {
    return error.isEmpty();
  }

  /**
   * Whether the statement was valid, but the driver refused a value for it or a function failed.
   */
  boolean failedAfterPlanning() {
    return error.equals("IllegalArgumentException") || error.equals("FunctionFailureException");
  }

  /** Whether the machine was too busy for the statement to say anything. */
  boolean timedOut() {
    return UNDECIDED.contains(error);
  }

  /** Whether both have the same class of error, or the same columns and the same bytes in each. */
  boolean matches(Outcome other) {
    return error.equals(other.error)
        && variables.equals(other.variables)
        && columns.equals(other.columns)
        && cells().equals(other.cells());
  }

  /** Whether this has the rows of {@code narrower}, each with more columns or JSON fields after. */
  boolean widens(Outcome narrower) {
    return succeeded()
        && rows.size() == narrower.rows.size()
        && IntStream.range(0, rows.size()).allMatch(i -> widens(rows.get(i), narrower.rows.get(i)));
  }

  private static boolean widens(Row wide, Row narrow) {
    if (narrow.getColumnDefinitions().contains("[json]")) {
      return wide.getString(0).startsWith(narrow.getString(0).replaceFirst("}$", ","));
    }
    return cells(wide).subList(0, narrow.size()).equals(cells(narrow));
  }

  private List<List<ByteBuffer>> cells() {
    return rows.stream().map(Outcome::cells).toList();
  }

  private static List<ByteBuffer> cells(Row row) {
    return IntStream.range(0, row.size())
        .mapToObj(i -> isNaN(row, i) ? NAN : row.getBytesUnsafe(i))
        .toList();
  }

  /** Which of the many NaNs a division gives depends on the processor. */
  private static boolean isNaN(Row row, int column) {
    DataType type = row.getType(column);
    return (type.equals(DataTypes.DOUBLE) && Double.isNaN(row.getDouble(column)))
        || (type.equals(DataTypes.FLOAT) && Float.isNaN(row.getFloat(column)));
  }

  @Override
  public String toString() {
    if (!succeeded()) {
      return error + ": " + message;
    }
    return variables
        + columns
        + rows.stream().map(row -> "\n      " + format(row, " | ")).collect(joining());
  }

  static String format(Row row, String separator) {
    return IntStream.range(0, row.size()).mapToObj(i -> format(row, i)).collect(joining(separator));
  }

  private static String format(Row row, int column) {
    ByteBuffer bytes = row.getBytesUnsafe(column);
    try {
      TypeCodec<Object> codec = row.codecRegistry().codecFor(row.getType(column));
      return bytes == null ? "null" : codec.format(codec.decode(bytes, row.protocolVersion()));
    } catch (RuntimeException undecodable) {
      return Bytes.toHexString(bytes);
    }
  }
}
