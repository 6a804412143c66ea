package io.colonnade.node.internal.cql.term;

import static io.colonnade.protocol.error.CqlException.invalid;

import io.colonnade.node.internal.cql.function.Functions;
import io.colonnade.node.internal.cql.function.Operator;
import io.colonnade.node.internal.cql.parse.CqlBaseVisitor;
import io.colonnade.node.internal.cql.parse.CqlLexer;
import io.colonnade.node.internal.cql.parse.CqlParser.AtomContext;
import io.colonnade.node.internal.cql.parse.CqlParser.BracesAtomContext;
import io.colonnade.node.internal.cql.parse.CqlParser.CallAtomContext;
import io.colonnade.node.internal.cql.parse.CqlParser.CastAtomContext;
import io.colonnade.node.internal.cql.parse.CqlParser.ColumnAtomContext;
import io.colonnade.node.internal.cql.parse.CqlParser.ConstantAtomContext;
import io.colonnade.node.internal.cql.parse.CqlParser.EntryContext;
import io.colonnade.node.internal.cql.parse.CqlParser.ExpressionContext;
import io.colonnade.node.internal.cql.parse.CqlParser.ExpressionsContext;
import io.colonnade.node.internal.cql.parse.CqlParser.FactorContext;
import io.colonnade.node.internal.cql.parse.CqlParser.FunctionNameContext;
import io.colonnade.node.internal.cql.parse.CqlParser.HintAtomContext;
import io.colonnade.node.internal.cql.parse.CqlParser.ListAtomContext;
import io.colonnade.node.internal.cql.parse.CqlParser.MarkerAtomContext;
import io.colonnade.node.internal.cql.parse.CqlParser.NameContext;
import io.colonnade.node.internal.cql.parse.CqlParser.NullAtomContext;
import io.colonnade.node.internal.cql.parse.CqlParser.ProductContext;
import io.colonnade.node.internal.cql.parse.CqlParser.SuffixContext;
import io.colonnade.node.internal.cql.parse.CqlParser.TupleAtomContext;
import io.colonnade.node.internal.cql.parse.Names;
import io.colonnade.node.internal.cql.parse.Syntax;
import io.colonnade.node.internal.cql.value.Numbers;
import io.colonnade.protocol.types.NativeType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds {@link Expression}s from a parse tree, either for a selection or for a value. */
public final class Expressions extends CqlBaseVisitor<Expression> {
  /**
   * Chains of operators and subscripts nest without brackets, so they need a limit of their own.
   */
  private static final int MAX_DEPTH = 4 * Syntax.MAX_NESTING;

  private final Planning planning;
  private final boolean selecting;
  private int depth;

  Expressions(Planning planning, boolean selecting) {
    this.planning = planning;
    this.selecting = selecting;
  }

  /** The one atom that makes up an expression, or null if there is more to it. */
  public static @Nullable AtomContext soleAtom(ExpressionContext expression) {
    return expression.ops.isEmpty() ? soleAtom(expression.product(0)) : null;
  }

  /** The name that is all there is to a product, or null. */
  public static @Nullable NameContext soleName(ProductContext product) {
    return soleAtom(product) instanceof ColumnAtomContext column ? column.name() : null;
  }

  private static @Nullable AtomContext soleAtom(ProductContext product) {
    FactorContext factor = product.factor(0);
    return product.ops.isEmpty() && factor.getChildCount() == 1 ? factor.atom() : null;
  }

  /** Compiles the products from {@code from} up to {@code to} of a sum, as one value. */
  public static Term partOfSum(
      Planning planning, ExpressionContext sum, int from, int to, Receiver receiver) {
    return new Expressions(planning, false)
        .chain(sum.product().subList(from, to), sum.ops.subList(from, to - 1))
        .compile(receiver);
  }

  Expression of(ExpressionContext expression) {
    return visitExpression(expression);
  }

  @Override
  public Expression visitExpression(ExpressionContext sum) {
    return chain(sum.product(), sum.ops);
  }

  @Override
  public Expression visitProduct(ProductContext product) {
    return chain(product.factor(), product.ops);
  }

  @Override
  public Expression visitFactor(FactorContext factor) {
    List<SuffixContext> suffixes = factor.suffix();
    if (!selecting && (!suffixes.isEmpty() || factor.minus.size() > 1)) {
      throw Syntax.error(factor, "expected a value");
    }
    int levels = descend(suffixes.size() + factor.minus.size() + 1, factor);
    Expression result = visit(factor.atom());
    for (SuffixContext suffix : suffixes) {
      result = suffixed(result, suffix);
    }
    for (int i = 0; i < factor.minus.size(); i++) {
      result = call(Functions.NEGATE, List.of(result));
    }
    depth -= levels;
    return result;
  }

  @Override
  public Expression visitConstantAtom(ConstantAtomContext atom) {
    Token token = atom.getStart();
    if (token.getType() == CqlLexer.FLOAT && overflowsDouble(token.getText())) {
      throw Syntax.error(atom, "a literal must be within the range of a double. Bind this number");
    }
    return new Literal(token);
  }

  @Override
  public Expression visitNullAtom(NullAtomContext atom) {
    return new Placeholder(planning, null, selecting);
  }

  @Override
  public Expression visitMarkerAtom(MarkerAtomContext atom) {
    return new Placeholder(planning, atom.marker(), selecting);
  }

  @Override
  public Expression visitColumnAtom(ColumnAtomContext atom) {
    if (!selecting) {
      throw Syntax.error(
          atom,
          "expected a value, not the name " + atom.getText() + ". Strings go in single quotes");
    }
    return new ColumnReference(planning, Names.of(atom.name()));
  }

  @Override
  public Expression visitCastAtom(CastAtomContext cast) {
    String name = cast.name().getText().toLowerCase(Locale.ROOT);
    NativeType type = NativeType.named(name);
    if (type == null) {
      throw Syntax.error(cast.name(), "CAST takes a native type, not " + name);
    }
    if (!selecting && soleAtom(cast.expression()) == null) {
      throw Syntax.error(cast.expression(), "an operation inside this CAST needs parentheses");
    }
    Expression operand = of(cast.expression());
    if (selecting && operand.exactType() == null) {
      throw operand.untyped();
    }
    return selecting && operand.exactType() == type
        ? operand
        : call(Functions.CAST_PREFIX + name, List.of(operand));
  }

  @Override
  public Expression visitCallAtom(CallAtomContext call) {
    FunctionNameContext function = call.functionName();
    String name = function.function == null ? "token" : Names.of(function.function);
    if (function.keyspace != null && !Names.of(function.keyspace).equals("system")) {
      throw invalid(
          "Unknown function " + function.getText() + ": user functions are not supported");
    }
    // count(*) and the functions of cells are keywords, so they take no quotes and no keyspace.
    boolean bare = function.getText().equalsIgnoreCase(name);
    if (call.star != null && !(selecting && bare && name.equals("count"))) {
      throw Syntax.error(call, "only a selected count takes *");
    }
    List<Expression> arguments = all(call.expressions());
    boolean countsRows =
        call.star != null
            || (name.equals("count")
                && arguments.size() == 1
                && arguments.get(0) instanceof Literal);
    if (countsRows) {
      return call(Functions.COUNT_ROWS, List.of());
    }
    if (!CellTime.NAMES.contains(name) || (!bare && function.keyspace == null)) {
      return new FunctionCall(planning, name, arguments, selecting, function.keyspace != null);
    }
    if (!bare) {
      throw Syntax.error(function, name + " takes no keyspace");
    }
    if (arguments.size() == 1
        && arguments.get(0) instanceof Stored stored
        && stored.root() != null) {
      return new CellTime(name, stored);
    }
    throw Syntax.error(call, name + " takes one column, or a part of one, in a selection");
  }

  @Override
  public Expression visitHintAtom(HintAtomContext hint) {
    return new Hint(planning.types().resolve(hint.type()), visit(hint.atom()), selecting);
  }

  @Override
  public Expression visitTupleAtom(TupleAtomContext tuple) {
    return new TupleLiteral(all(tuple.expressions()), selecting);
  }

  @Override
  public Expression visitListAtom(ListAtomContext list) {
    return new CollectionLiteral(
        CollectionLiteral.Kind.LIST, all(list.expressions()), planning, selecting);
  }

  @Override
  public Expression visitBracesAtom(BracesAtomContext braces) {
    List<EntryContext> entries = braces.entry();
    boolean pairs = !entries.isEmpty() && entries.get(0).value != null;
    if (entries.stream().anyMatch(entry -> (entry.value != null) != pairs)) {
      throw Syntax.error(braces, "either every element in braces has a key, or none has");
    }
    boolean fields =
        pairs && entries.stream().allMatch(e -> soleAtom(e.key) instanceof ColumnAtomContext);
    List<Expression> parts = new ArrayList<>();
    for (EntryContext entry : entries) {
      parts.add(fields ? new Expressions(planning, true).of(entry.key) : of(entry.key));
      if (pairs) {
        parts.add(of(entry.value));
      }
    }
    CollectionLiteral.Kind kind = pairs ? CollectionLiteral.Kind.MAP : CollectionLiteral.Kind.SET;
    Expression collection = new CollectionLiteral(kind, parts, planning, selecting);
    return fields ? new UserLiteral(parts, selecting ? collection : null) : collection;
  }

  private static boolean overflowsDouble(String number) {
    boolean named = Character.isLetter(number.charAt(number.length() - 1));
    return !named
        && number.length() <= Numbers.MAX_DIGITS
        && Double.isInfinite(Double.parseDouble(number));
  }

  private Expression chain(List<? extends ParserRuleContext> operands, List<Token> operators) {
    int levels = descend(operators.size(), operands.get(0));
    Expression result = visit(operands.get(0));
    for (int i = 0; i < operators.size(); i++) {
      String name = Operator.ofSymbol(operators.get(i).getText()).functionName();
      result = call(name, List.of(result, visit(operands.get(i + 1))));
    }
    depth -= levels;
    return result;
  }

  private int descend(int levels, ParserRuleContext place) {
    depth += levels;
    if (depth > MAX_DEPTH) {
      throw Syntax.error(
          place, "an expression has more than " + MAX_DEPTH + " operations in a row");
    }
    return levels;
  }

  private Expression suffixed(Expression whole, SuffixContext suffix) {
    if (suffix.name() != null) {
      return new FieldAccess(whole, Names.of(suffix.name()));
    }
    Expressions values = new Expressions(planning, false);
    values.depth = depth;
    return new ElementAccess(
        planning,
        whole,
        suffix.from == null ? null : values.of(suffix.from),
        suffix.to == null ? null : values.of(suffix.to),
        suffix.range != null);
  }

  private Expression call(String name, List<Expression> arguments) {
    return new FunctionCall(planning, name, arguments, selecting, true);
  }

  private List<Expression> all(@Nullable ExpressionsContext list) {
    return list == null ? List.of() : list.expression().stream().map(this::of).toList();
  }
}
