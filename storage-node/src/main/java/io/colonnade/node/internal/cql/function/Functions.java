package io.colonnade.node.internal.cql.function;

import static io.colonnade.protocol.error.CqlException.invalid;
import static java.util.stream.Collectors.joining;

import io.colonnade.node.internal.cql.value.Fit;
import io.colonnade.protocol.types.CqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the overload that a call means. A function's overloads are made when it is first named. */
public final class Functions {
  public static final String COUNT_ROWS = "count_rows";
  public static final String NEGATE = "_negate";
  public static final String CAST_PREFIX = "cast_as_";

  private static final Set<String> MONOTONIC =
      Set.of(
          "floor",
          "to_date",
          "todate",
          "to_timestamp",
          "totimestamp",
          "to_unix_timestamp",
          "tounixtimestamp");
  private static final int MAX_LISTED_OVERLOADS = 10;
  private static final Map<String, List<Signature>> OVERLOADS = new ConcurrentHashMap<>();

  private Functions() {}

  /**
   * Chooses an overload.
   *
   * @throws CqlException an invalid request, if none suits the call or several suit it equally
   */
  public static Signature resolve(Call call) {
    Signature generic = generic(call);
    List<Signature> candidates = generic != null ? List.of(generic) : overloads(call.name());
    if (candidates.isEmpty() && call.name().startsWith(CAST_PREFIX)) {
      throw invalid("Nothing can be cast to " + call.name().substring(CAST_PREFIX.length()));
    }
    if (candidates.isEmpty()) {
      throw invalid("Unknown function " + call.name() + " (user functions are not supported)");
    }
    List<Signature> loose = new ArrayList<>();
    for (Signature candidate : candidates) {
      // A lone candidate is taken whatever it returns, so that the error is about its result.
      Fit fit =
          candidates.size() == 1 || returnsWanted(candidate, call)
              ? fit(candidate, call)
              : Fit.NONE;
      if (fit == Fit.EXACT) {
        return candidate;
      }
      if (fit == Fit.LOOSE) {
        loose.add(candidate);
      }
    }
    if (loose.isEmpty()) {
      throw invalid("No form of " + describe(call) + " suits these types" + list(candidates));
    }
    return loose.size() == 1 ? loose.get(0) : breakTie(call, loose);
  }

  /** Whether the function's types come from its arguments, rather than from a list of overloads. */
  public static boolean isGeneric(String name) {
    return overloads(name).isEmpty();
  }

  /** Whether the result never falls as the first argument rises, so that it can form groups. */
  public static boolean isMonotonic(String name) {
    return MONOTONIC.contains(name);
  }

  private static Signature breakTie(Call call, List<Signature> loose) {
    CqlType wanted = call.wanted();
    boolean hasMarker = call.arguments().stream().anyMatch(a -> a.label().equals("?"));
    if (Operator.named(call.name()) != null && wanted != null && !hasMarker) {
      for (Signature candidate : loose) {
        if (candidate.parameters().equals(List.of(wanted, wanted))) {
          return candidate;
        }
      }
    }
    throw invalid(describe(call) + " is ambiguous: add a type hint, as in (int) ?" + list(loose));
  }

  private static boolean returnsWanted(Signature candidate, Call call) {
    return call.wanted() == null || Fit.of(candidate.returnType(), call.wanted()).fits();
  }

  private static Fit fit(Signature candidate, Call call) {
    List<CqlType> parameters = candidate.parameters();
    Fit fit = parameters.size() == call.arguments().size() ? Fit.EXACT : Fit.NONE;
    for (int i = 0; i < parameters.size() && fit.fits(); i++) {
      fit = fit.and(call.arguments().get(i).fit(parameters.get(i)));
    }
    return fit;
  }

  private static String describe(Call call) {
    Operator operator = Operator.named(call.name());
    Stream<String> labels = call.arguments().stream().map(Argument::label);
    return operator != null
        ? labels.collect(joining(" " + operator.symbol() + " "))
        : labels.limit(MAX_LISTED_OVERLOADS).collect(joining(", ", call.name() + "(", ")"));
  }

  private static String list(List<Signature> candidates) {
    return candidates.size() > MAX_LISTED_OVERLOADS
        ? ""
        : candidates.stream().map(Signature::toString).collect(joining(", ", ". Forms: ", ""));
  }

  private static List<Signature> overloads(String name) {
    List<Signature> known = OVERLOADS.get(name);
    if (known != null) {
      return known;
    }
    List<Signature> made = makeOverloads(name);
    if (!made.isEmpty()) {
      OVERLOADS.put(name, made);
    }
    return made;
  }

  private static List<Signature> makeOverloads(String name) {
    Operator operator = Operator.named(name);
    if (operator != null) {
      return operator.overloads();
    }
    return switch (name) {
      case COUNT_ROWS, "countRows", "count", "sum", "avg" -> Aggregates.overloads(name);
      case NEGATE, "abs", "exp", "log", "log10", "round" -> MathFunctions.overloads(name);
      default -> {
        List<Signature> conversions = Conversions.overloads(name);
        yield conversions.isEmpty() ? TimeFunctions.overloads(name) : conversions;
      }
    };
  }

  private static @Nullable Signature generic(Call call) {
    return switch (call.name()) {
      case "token" -> Conversions.token(call.table());
      case "to_json", "tojson" -> Conversions.toJson(call);
      case "from_json", "fromjson" -> Conversions.fromJson(call);
      case "min", "max" -> Aggregates.extreme(call);
      case "map_keys", "map_values" -> CollectionFunctions.mapPart(call);
      case "collection_count" -> CollectionFunctions.count(call);
      case "collection_min", "collection_max", "collection_sum", "collection_avg" ->
          CollectionFunctions.fold(call);
      case "similarity_cosine", "similarity_euclidean", "similarity_dot_product" ->
          Similarity.resolve(call);
      case "mask_null", "mask_default", "mask_replace", "mask_inner", "mask_outer", "mask_hash" ->
          Masks.resolve(call);
      default -> null;
    };
  }
}
