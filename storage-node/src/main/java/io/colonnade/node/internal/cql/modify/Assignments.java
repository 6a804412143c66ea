package io.colonnade.node.internal.cql.modify;

import static io.colonnade.protocol.error.CqlException.invalid;
import static io.colonnade.protocol.types.NativeType.ASCII;
import static io.colonnade.protocol.types.NativeType.COUNTER;
import static io.colonnade.protocol.types.NativeType.TEXT;

import io.colonnade.node.internal.cql.parse.CqlParser.AssignmentContext;
import io.colonnade.node.internal.cql.parse.CqlParser.DeleteContext;
import io.colonnade.node.internal.cql.parse.CqlParser.ExpressionContext;
import io.colonnade.node.internal.cql.parse.CqlParser.NameContext;
import io.colonnade.node.internal.cql.parse.CqlParser.ProductContext;
import io.colonnade.node.internal.cql.parse.CqlParser.TargetContext;
import io.colonnade.node.internal.cql.parse.CqlParser.UpdateContext;
import io.colonnade.node.internal.cql.parse.Names;
import io.colonnade.node.internal.cql.parse.Syntax;
import io.colonnade.node.internal.cql.term.Elements;
import io.colonnade.node.internal.cql.term.Expressions;
import io.colonnade.node.internal.cql.term.Planning;
import io.colonnade.node.internal.cql.term.Receiver;
import io.colonnade.node.internal.cql.term.Term;
import io.colonnade.node.internal.cql.value.Numbers;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.types.CollectionType;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.ListType;
import io.colonnade.protocol.types.MapType;
import io.colonnade.protocol.types.NativeType;
import io.colonnade.protocol.types.SetType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Checks and compiles the SET clause of an UPDATE, and the columns of a DELETE. */
final class Assignments {
  private static final Term NULL = new Term.Fixed(null);

  private final Planning planning;
  private final boolean conditional;
  private final List<Operation> operations = new ArrayList<>();
  private final Set<String> touched = new HashSet<>();
  private final Set<String> replaced = new HashSet<>();
  private final Set<List<Object>> fieldsSet = new HashSet<>();

  private Assignments(Planning planning, boolean conditional) {
    this.planning = planning;
    this.conditional = conditional;
  }

  static List<Operation> ofUpdate(Planning planning, UpdateContext update) {
    Assignments assignments = new Assignments(planning, update.conditions() != null);
    update.assignment().forEach(assignments::assign);

    return assignments.operations;
  }

  static List<Operation> ofDelete(Planning planning, DeleteContext delete) {
    Assignments assignments = new Assignments(planning, false);
    return delete.target().stream().map(assignments::deletion).toList();
  }

  private Operation deletion(TargetContext target) {
    Column column = column(target);
    return target.getChildCount() == 1 ? Operation.delete(column) : part(column, target, null);
  }

  private void assign(AssignmentContext assignment) {
    TargetContext target = assignment.target();
    ExpressionContext value = assignment.expression();
    Column column = column(target);
    String operator = assignment.op.getText();
    boolean whole = target.getChildCount() == 1;
    if (!whole && !operator.equals("=")) {
      throw Syntax.error(assignment, "an element or field can only be set, with =");
    }
    if (assignment.INTEGER() != null
        && !(operator.equals("=") && whole && isItself(column, value))) {
      throw Syntax.error(
          assignment, "did not expect " + Syntax.abbreviate(assignment.INTEGER().getText()));
    }
    if (replaced.contains(column.name())) {
      throw conflict(assignment, column);
    }
    if (!whole) {
      if (target.fieldName != null && !fieldsSet.add(List.of(column, Names.of(target.fieldName)))) {
        throw conflict(assignment, column);
      }
      operations.add(part(column, target, value));
    } else if (operator.equals("=")) {
      assignWhole(column, assignment);
    } else {
      change(column, operator.equals("+="), place -> planning.value(value, place));
    }
    touched.add(column.name());
  }

  /** Tells {@code c = c + x}, {@code c = x + c} and {@code c = c -1} from a plain value. */
  private void assignWhole(Column column, AssignmentContext assignment) {
    ExpressionContext sum = assignment.expression();
    int count = sum.product().size();
    TerminalNode step = assignment.INTEGER();

    if (step != null) {

      change(column, true, place -> Planning.constant(step.getSymbol(), place));
    } else if (count > 1 && isItself(column, sum.product(0))) {
      boolean adds = sum.ops.get(0).getText().equals("+");
      change(column, adds, place -> Expressions.partOfSum(planning, sum, 1, count, place));
    } else if (count > 1
        && sum.ops.get(count - 2).getText().equals("+")
        && isItself(column, sum.product(count - 1))) {
      Term front = Expressions.partOfSum(planning, sum, 0, count - 1, Receiver.of(column));
      require(column.type() instanceof ListType && column.isMultiCell(), column, "be prepended to");
      operations.add(Operation.addAll(column, front, true));
    } else {
      replace(column, assignment);
    }
  }

  private void replace(Column column, AssignmentContext assignment) {
    if (touched.contains(column.name())) {
      throw conflict(assignment, column);
    }
    Term value = planning.value(assignment.expression(), Receiver.of(column));
    require(column.type() != COUNTER, column, "be set, only added to or subtracted from");
    replaced.add(column.name());
    operations.add(Operation.set(column, value));
  }

  private void change(Column column, boolean adds, Function<Receiver, Term> compile) {
    Receiver place = Receiver.of(column);
    CqlType type = column.type();
    if (type == COUNTER) {
      operations.add(Operation.count(column, compile.apply(place), adds));
    } else if (type instanceof CollectionType collection && column.isMultiCell()) {
      CollectionType operand =
          !adds && type instanceof MapType map ? new SetType(map.key(), true) : collection;
      Term term = compile.apply(new Receiver(column.name(), operand));
      operations.add(
          adds
              ? Operation.addAll(column, term, false)
              : Operation.removeAll(column, operand, term));
    } else {
      boolean addable =
          type == TEXT
              || type == ASCII
              || (type instanceof NativeType n && Numbers.TYPES.contains(n));
      require(conditional && adds && addable, column, "be added to or subtracted from");
      operations.add(Operation.addToValue(column, (NativeType) type, compile.apply(place)));
    }
  }

  /** Sets an element or field, or with no value deletes it. */
  private Operation part(Column column, TargetContext target, @Nullable ExpressionContext value) {
    require(column.isMultiCell(), column, "be changed in part");
    Receiver whole = Receiver.of(column);
    if (target.fieldName != null) {
      int index = whole.fieldIndex(Names.of(target.fieldName));
      Term term = value == null ? NULL : planning.value(value, whole.field(index));
      return Operation.setElement(column, new Term.Fixed(Elements.fieldPath(index)), term);
    }
    CqlType type = column.type();
    boolean subscripted =
        type instanceof CollectionType && (value == null || !(type instanceof SetType));
    require(subscripted, column, "be changed through [...]");
    Term subscript = planning.value(target.element, whole.subscript());
    Term term = value == null ? null : planning.value(value, whole.value());
    return type instanceof ListType
        ? Operation.setAtIndex(column, subscript, term)
        : Operation.setElement(column, subscript, term == null ? NULL : term);
  }

  private Column column(TargetContext target) {
    Column column = planning.column(target.column);
    if (column.isPrimaryKey()) {
      throw invalid("Column " + column.name() + " is part of the primary key, so it cannot change");
    }
    return column;
  }

  private static boolean isItself(Column column, ExpressionContext value) {
    return value.ops.isEmpty() && isItself(column, value.product(0));
  }

  private static boolean isItself(Column column, ProductContext operand) {
    NameContext name = Expressions.soleName(operand);
    return name != null && Names.of(name).equals(column.name());
  }

  private static void require(boolean allowed, Column column, String change) {
    if (!allowed) {
      throw invalid(
          "Column " + column.name() + " is of type " + column.type() + ", so it cannot " + change);
    }
  }

  private static CqlException conflict(AssignmentContext assignment, Column column) {
    return Syntax.error(assignment, "column " + column.name() + " is set more than once");
  }
}
