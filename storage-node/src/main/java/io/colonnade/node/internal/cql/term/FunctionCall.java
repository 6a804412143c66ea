package io.colonnade.node.internal.cql.term;

import static io.colonnade.protocol.error.CqlException.invalid;

import io.colonnade.node.internal.cql.function.Call;
import io.colonnade.node.internal.cql.function.Functions;
import io.colonnade.node.internal.cql.function.Operator;
import io.colonnade.node.internal.cql.function.Signature;
import io.colonnade.node.internal.cql.value.Fit;
import io.colonnade.node.internal.cql.value.Values;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.types.CqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A call of a function, operator or cast. In a selection its arguments alone choose the overload;
 * as a value, so does the type that its place asks for.
 */
final class FunctionCall implements Expression {
  private static final int MAX_RESULT_BYTES = 16 << 20;

  private final Planning planning;
  private final String name;
  private final List<Expression> arguments;
  private final boolean selecting;

  /** Whether it was written with its keyspace, or is an operator or cast. */
  private final boolean qualified;

  /** Each overload of an outer call asks again, which without this would take exponential time. */
  private final Map<@Nullable CqlType, Optional<Signature>> choices = new HashMap<>();

  FunctionCall(
      Planning planning,
      String name,
      List<Expression> arguments,
      boolean selecting,
      boolean qualified) {
    this.planning = planning;
    this.name = name;
    this.arguments = arguments;
    this.selecting = selecting;
    this.qualified = qualified;
    if (selecting) {
      choices.put(null, Optional.of(resolve(null)));
    }
  }

  @Override
  public @Nullable CqlType exactType() {
    return choose(null).map(Signature::returnType).orElse(null);
  }

  @Override
  public Fit fit(CqlType wanted) {
    Optional<Signature> choice = choose(wanted);
    // A call with no overload passes for now, to fail with its own message when it is compiled.
    return choice.isEmpty() || (!selecting && Functions.isGeneric(name))
        ? Fit.LOOSE
        : Fit.of(choice.get().returnType(), wanted);
  }

  @Override
  public Term compile(Receiver receiver) {
    Signature signature = choose(receiver.type()).orElseGet(() -> resolve(receiver.type()));
    if (!Fit.of(signature.returnType(), receiver.type()).fits()) {
      throw receiver.refuse(this);
    }
    int aggregatesBefore = planning.aggregationCount();
    List<Term> terms = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      terms.add(compileArgument(i, signature.parameters().get(i)));
    }
    if (signature.body() instanceof Signature.Scalar scalar) {
      String subject = "an argument of " + name;
      return inputs ->
          bounded(scalar.apply(Assembly.evaluate(terms, subject, inputs), inputs.generator()));
    }
    if (!selecting || planning.aggregationCount() > aggregatesBefore) {
      throw invalid("The aggregate " + name + " can only be selected, and not inside another");
    }
    Term argument = terms.isEmpty() ? new Term.Fixed(Values.EMPTY) : terms.get(0);
    return planning.aggregate((Signature.Aggregate) signature.body(), argument);
  }

  @Override
  public boolean isMonotonic() {
    return Functions.isMonotonic(name) && arguments.stream().allMatch(Expression::isMonotonic);
  }

  @Override
  public void spell(Label label) {
    Operator operator = Operator.named(name);
    if (!selecting) {
      // Inside m[...], Cassandra names every call as a function, and does not look it up first.
      String function = name.startsWith("_") ? '"' + name + '"' : name;
      label.addAll((qualified ? "system." : "") + function + "(", arguments, ")");
    } else if (operator != null && arguments.size() == 2) {
      label.add(arguments.get(0)).add(" " + operator.symbol() + " ").add(arguments.get(1));
    } else if (name.startsWith(Functions.CAST_PREFIX)) {
      label.addAll(
          "cast(", arguments, " as " + name.substring(Functions.CAST_PREFIX.length()) + ")");
    } else {
      switch (name) {
        case Functions.NEGATE -> label.addAll("-", arguments, "");
        case Functions.COUNT_ROWS, "countRows" -> label.add("count");
        default -> label.addAll("system." + name + "(", arguments, ")");
      }
    }
  }

  /** Nested calls can double a value at every level. */
  private static byte @Nullable [] bounded(byte @Nullable [] result) {
    if (result != null && result.length > MAX_RESULT_BYTES) {
      throw invalid("The result of a function is over " + (MAX_RESULT_BYTES >> 20) + " MiB");
    }
    return result;
  }

  private Term compileArgument(int index, CqlType type) {
    Expression argument = arguments.get(index);
    Term term = argument.compile(new Receiver("arg" + index + "(system." + name + ")", type));
    if (selecting && argument.isMarker()) {
      planning.checkBeforeReading(term::evaluate);
    }
    return term;
  }

  private Optional<Signature> choose(@Nullable CqlType wanted) {
    CqlType key = selecting ? null : wanted;
    Optional<Signature> choice = choices.get(key);
    if (choice == null) {
      try {
        choice = Optional.of(resolve(key));
      } catch (CqlException unsuited) {
        choice = Optional.empty();
      }
      choices.put(key, choice);
    }
    return choice;
  }

  private Signature resolve(@Nullable CqlType wanted) {
    return Functions.resolve(new Call(name, arguments, wanted, planning.table()));
  }
}
