package io.colonnade.driver.internal.cql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Adds a TTL or a timestamp to the writes in a statement that do not have their own. The protocol
 * has no field for a TTL, and only one timestamp for a whole batch.
 */
public enum UsingClause {
  TTL,
  TIMESTAMP;

  /**
   * A rewritten statement.
   *
   * @param markers where the added values stand among the new text's markers, in rising order
   */
  public record Rewrite(String cql, List<Integer> markers) {}

  private final String keyword = name().toLowerCase(Locale.ROOT);

  /** The name of the marker that {@link #addMarker} adds. */
  public String markerName() {
    return "colonnade_" + keyword;
  }

  /**
   * Adds the clause with a marker for its value, so that all values share one prepared statement.
   */
  public Rewrite addMarker(String cql) {
    return add(cql, ":" + markerName());
  }

  /** Adds the clause with its value, for a statement that is not prepared. */
  public String addLiteral(String cql, long value) {
    return add(cql, Long.toString(value)).cql();
  }

  private Rewrite add(String cql, String value) {
    List<Token> tokens = Lexer.split(cql);
    StringBuilder text = new StringBuilder();
    List<Integer> markers = new ArrayList<>();
    int copied = 0;
    boolean writes = isVerb(tokens.get(0)) || tokens.get(0).is("begin");
    for (int i = 0; writes && i < tokens.size(); i++) {
      Token verb = tokens.get(i);
      if (!isVerb(verb) || (this == TTL && verb.is("delete"))) {
        continue;
      }
      int end = endOfClause(tokens, i);
      List<Token> using = usingClause(tokens.subList(i, end));
      if (using.stream().noneMatch(token -> token.is(keyword))) {
        int at = tokens.get(end - 1).end();
        text.append(cql, copied, at).append(using.isEmpty() ? " USING " : " AND ");
        text.append(name()).append(' ').append(value).append(' ');
        markers.add(tokens.get(end).marker() + markers.size());
        copied = at;
      }
    }
    return new Rewrite(text.append(cql, copied, cql.length()).toString(), markers);
  }

  /** The token before which the clause goes. */
  private static int endOfClause(List<Token> tokens, int verbIndex) {
    Token verb = tokens.get(verbIndex);
    String follower = verb.is("update") ? "set" : verb.is("delete") ? "where" : "apply";
    int index = verbIndex + 1;
    while (index < tokens.size() - 1
        && !tokens.get(index).is(follower)
        && !tokens.get(index).is(";")
        && !isVerb(tokens.get(index))) {
      index++;
    }
    return index;
  }

  private static List<Token> usingClause(List<Token> tokens) {
    return tokens.stream().dropWhile(token -> !token.is("using")).toList();
  }

  private static boolean isVerb(Token token) {
    return token.is("insert") || token.is("update") || token.is("delete");
  }
}
