package io.colonnade.driver.internal.cql;

import io.colonnade.protocol.message.ColumnSpec;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.MapType;
import io.colonnade.protocol.types.NativeType;
import io.colonnade.protocol.types.SetType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * What a statement does, as far as its text tells. Where the text leaves doubt, it is not
 * idempotent.
 */
public final class Traits {
  /** The kinds of statement that the driver treats differently. */
  public enum Kind {
    /** Changes nothing that is stored. */
    READ,
    /** INSERT, UPDATE, DELETE or a batch of them. */
    WRITE,
    /** CREATE, ALTER or DROP. */
    SCHEMA,
    /** TRUNCATE, GRANT, and whatever is unknown. */
    OTHER
  }

  /** Words that may stand before a parenthesis and give the same value each time. */
  private static final Set<String> PURE =
      Set.of(
          "values",
          "in",
          "where",
          "and",
          "token",
          "cast",
          "fromjson",
          "from_json",
          "mintimeuuid",
          "min_timeuuid",
          "maxtimeuuid",
          "max_timeuuid",
          "todate",
          "to_date",
          "totimestamp",
          "to_timestamp",
          "tounixtimestamp",
          "to_unix_timestamp");

  private static final Traits PLAIN_READ = new Traits(Kind.READ);

  private final Kind kind;
  private final List<Integer> addedMarkers = new ArrayList<>();
  private final List<Integer> subscriptMarkers = new ArrayList<>();
  private boolean conditional;
  private boolean manyPartitions;
  private boolean repeatable;

  private Traits(Kind kind) {
    this.kind = kind;
    this.repeatable = kind != Kind.OTHER;
  }

  public static Traits of(String cql) {
    Kind kind =
        switch (new Lexer(cql).next().text()) {
          case "select", "describe", "desc", "list", "use" -> Kind.READ;
          case "insert", "update", "delete", "begin" -> Kind.WRITE;
          case "create", "alter", "drop" -> Kind.SCHEMA;
          default -> Kind.OTHER;
        };
    if (kind == Kind.READ) {
      return PLAIN_READ;
    }
    Traits traits = new Traits(kind);
    List<Token> tokens = Lexer.split(cql);
    boolean hasIf = tokens.stream().anyMatch(token -> token.is("if"));
    if (kind == Kind.WRITE) {
      traits.conditional = hasIf;
      traits.repeatable = !hasIf;
      traits.manyPartitions =
          tokens.stream().anyMatch(token -> token.is("in") || token.is("batch"));
      traits.scanWrite(tokens);
    } else {
      traits.repeatable &= hasIf;
    }
    return traits;
  }

  /** Whether a SELECT's columns follow the table's, so that they can change under it. */
  public static boolean selectsAll(String cql) {
    return Lexer.split(cql).stream().anyMatch(token -> token.is("*"));
  }

  /** Whether it may have the server parse a value as JSON. */
  public static boolean takesJson(String cql) {
    return Lexer.split(cql).stream()
        .anyMatch(token -> token.is("json") || token.is("fromjson") || token.is("from_json"));
  }

  /** The text with {@code ?} for each literal and without comments, fit for a log. */
  public static String withoutLiterals(String cql) {
    StringBuilder text = new StringBuilder();
    int end = 0;
    for (Token token : Lexer.split(cql)) {
      if (token.start() > end && !text.isEmpty() && token.type() != TokenType.END) {
        text.append(' ');
      }
      boolean literal = token.type() == TokenType.LITERAL || token.type() == TokenType.NUMBER;
      text.append(literal ? "?" : cql.substring(token.start(), token.end()));
      end = token.end();
    }
    return text.toString();
  }

  public Kind kind() {
    return kind;
  }

  public boolean isConditional() {
    return conditional;
  }

  /** Whether it is a write that may reach more than one partition. */
  public boolean mayTouchManyPartitions() {
    return manyPartitions;
  }

  /** Whether running it twice with one timestamp leaves what running it once does. */
  public boolean isIdempotent(List<ColumnSpec> variables) {
    for (int marker : addedMarkers) {
      CqlType type = marker < variables.size() ? variables.get(marker).type() : null;
      if (!(type instanceof SetType || type instanceof MapType)) {
        return false;
      }
    }
    for (int marker : subscriptMarkers) {
      // Servers name the marker of a map's key "key(column)". Any other int may be a list's index.
      if (marker >= variables.size()
          || (variables.get(marker).type() == NativeType.INT
              && !variables.get(marker).name().startsWith("key("))) {
        return false;
      }
    }
    return repeatable;
  }

  private void scanWrite(List<Token> tokens) {
    int depth = 0;
    boolean inAssignments = false;
    for (int i = 1; i < tokens.size() - 1; i++) {
      Token before = tokens.get(i - 1);
      Token token = tokens.get(i);
      Token after = tokens.get(i + 1);
      depth += token.nesting();
      if (depth == 0 && (token.is("set") || token.is("where"))) {
        inAssignments = token.is("set");
      } else if (token.isName()
          && after.is("(")
          && !PURE.contains(token.text())
          && !isInsertTarget(tokens, i)) {
        repeatable = false;
      } else if (token.is("[") && before.isName() && !before.is("in")) {
        scanSubscript(after);
      } else if (inAssignments && depth == 0 && (token.is("+") || token.is("-"))) {
        scanOperator(tokens, i);
      }
    }
  }

  private static boolean isInsertTarget(List<Token> tokens, int index) {
    return tokens.get(index - 1).is("into")
        || (index >= 3 && tokens.get(index - 1).is(".") && tokens.get(index - 3).is("into"));
  }

  /** A list's element is found by reading the list first, so a second run may find another. */
  private void scanSubscript(Token subscript) {
    if (subscript.type() == TokenType.MARKER) {
      subscriptMarkers.add(subscript.marker());
    } else if (subscript.type() != TokenType.LITERAL) {
      repeatable = false;
    }
  }

  /**
   * Of {@code c = c + x}, {@code c += x} and {@code c = x + c}, only those on sets and maps can be
   * repeated.
   */
  private void scanOperator(List<Token> tokens, int index) {
    Token before = tokens.get(index - 1);
    Token after = tokens.get(index + 1);
    if (!before.isName()) {
      // A sign, arithmetic, or else the prepending to a list.
      repeatable &= before.is("=") || !after.isName();
      return;
    }
    Token operand = after.is("=") ? tokens.get(index + 2) : after;
    if (operand.type() == TokenType.MARKER) {
      addedMarkers.add(operand.marker());
    } else if (!operand.is("{")) {
      repeatable = false;
    }
  }
}
