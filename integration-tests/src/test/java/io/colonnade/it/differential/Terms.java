package io.colonnade.it.differential;

import static java.util.stream.Collectors.joining;

import io.colonnade.it.differential.Table.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes the values in statements. Each is wrapped in marks, so that {@link #toStep} can later make
 * it a literal or a bind marker.
 */
final class Terms {
  private static final Pattern MARKED = Pattern.compile("«([^»]*)»");
  private static final Pattern TOKEN =
      Pattern.compile("«[^»]*»|'[^']*'|\"[^\"]*\"|[^\\s,()«'\"]+|\\S");

  /** Not blob, whose literal Cassandra stores unchecked in any clustering column that descends. */
  private static final List<String> MISTAKEN_TYPES =
      NativeValues.TYPES.stream().filter(type -> !type.equals("blob")).toList();

  private final Dice dice;

  Terms(Dice dice) {
    this.dice = dice;
  }

  static String bindable(Object literal) {
    return "«" + literal + "»";
  }

  /** Cassandra stores a bound frozen set or map in the client's order, where the node sorts it. */
  static String bindable(Type type, String literal) {
    return type.hasFrozenOrder() && literal.contains(",") ? literal : bindable(literal);
  }

  /** A literal of this type or, by a slip, null or one of some other type. */
  String literal(Type type) {
    if (dice.slips()) {
      // Cassandra reads a constant that is given for a tuple as the tuple's first field.
      return dice.percent(30) || (!type.parts().isEmpty() && !type.isCollection())
          ? "null"
          : dice.pick(NativeValues.BY_TYPE.get(dice.pick(MISTAKEN_TYPES))).cql();
    }
    return dice.pick(type.values()).cql();
  }

  /** A value, now and then spelled in a roundabout way. */
  String of(Type type) {
    return switch (dice.below(60)) {
      case 0 -> fromJson(dice.pick(type.values()));
      case 1 -> "(" + type.cql() + ") " + bindable(type, literal(type));
      case 2 ->
          type.isNumber() && !type.cql().equals("decimal")
              ? "(%1$s) %2$s %3$s (%1$s) 2"
                  .formatted(
                      type.cql(),
                      bindable(type, literal(type)),
                      dice.oneOf("+", "-", "*", "/", "%"))
              : of(type);
      case 3 ->
          type.kind() == Type.Kind.NATIVE && !type.cql().matches("blob|timeuuid")
              ? "blob_as_%1$s(%1$s_as_blob(%2$s))"
                  .formatted(type.cql(), bindable(type, literal(type)))
              : of(type);
      default -> bindable(type, literal(type));
    };
  }

  /** Like {@link #of(Type)}, but a partition key stays among those that each round deletes. */
  String of(Column column) {
    if (!column.isPartitionKey()) {
      return of(column.type());
    }
    Value key = dice.pick(column.type().values());
    return dice.percent(2)
        ? fromJson(key)
        : bindable(column.type(), dice.slips() ? "null" : key.cql());
  }

  private static String fromJson(Value value) {
    return "from_json(" + bindable(Value.cqlString(value.json())) + ")";
  }

  String orNull(Type type) {
    return dice.percent(12) ? bindable("null") : of(type);
  }

  /** The right side of {@code IN}. */
  String in(Column column) {
    return dice.some(dice.percent(5) ? 0 : 1, 3, () -> of(column)).stream()
        .collect(joining(", ", "(", ")"));
  }

  String tuple(List<Column> columns) {
    return columns.stream().map(column -> of(column.type())).collect(joining(", ", "(", ")"));
  }

  /** A limit or a time to live. */
  String count(int min, int max) {
    return bindable(dice.slips() ? dice.oneOf("0", "-1", "2147483648") : dice.between(min, max));
  }

  /** Settles the marked values, and now and then garbles the statement. */
  Step toStep(String draft, boolean writes, long timestamp, int nowInSeconds) {
    boolean prepared = dice.percent(12);
    boolean named = dice.percent(20);
    List<String> values = new ArrayList<>();
    String cql =
        MARKED
            .matcher(dice.percent(2) ? garble(draft) : draft)
            .replaceAll(
                term -> {
                  if (!prepared || dice.percent(20)) {
                    return Matcher.quoteReplacement(term.group(1));
                  }
                  values.add(dice.percent(3) ? Step.UNSET : term.group(1));
                  return named ? ":m" + values.size() : "?";
                });
    int pageSize = dice.percent(45) ? dice.between(1, 4) : dice.percent(30) ? 5000 : Step.UNPAGED;
    return new Step(cql, writes, prepared, values, pageSize, timestamp, nowInSeconds);
  }

  /** Drops or repeats one token. */
  private String garble(String draft) {
    MatchResult token = dice.pick(TOKEN.matcher(draft).results().toList());
    String replacement = dice.percent(60) ? " " : token.group() + " " + token.group();
    return draft.substring(0, token.start()) + replacement + draft.substring(token.end());
  }
}
