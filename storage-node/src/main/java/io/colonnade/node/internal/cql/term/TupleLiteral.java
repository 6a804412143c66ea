package io.colonnade.node.internal.cql.term;

import io.colonnade.node.internal.cql.value.Fit;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.FieldsType;
import io.colonnade.protocol.types.TupleType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Expressions in parentheses: a tuple, or if there is one and no tuple is wanted, that one. */
record TupleLiteral(List<Expression> fields, boolean selecting) implements Expression {
  @Override
  public @Nullable CqlType exactType() {
    return tupleOf(Expression::exactType);
  }

  @Override
  public @Nullable CqlType likelyType() {
    return tupleOf(Expression::likelyType);
  }

  @Override
  public Fit fit(CqlType wanted) {
    if (isGrouping(wanted)) {
      return fields.get(0).fit(wanted);
    }
    return Fit.looseIf(
        hasRoomIn(wanted)
            && IntStream.range(0, fields.size())
                .allMatch(i -> fields.get(i).fit(wanted.children().get(i)).fits()));
  }

  @Override
  public Term compile(Receiver receiver) {
    if (isGrouping(receiver.type())) {
      return fields.get(0).compile(receiver);
    }
    if (!hasRoomIn(receiver.type())) {
      throw receiver.refuse(this);
    }
    List<Term> parts =
        IntStream.range(0, fields.size())
            .mapToObj(i -> fields.get(i).compile(receiver.field(i)))
            .toList();
    return Assembly.of(
        parts, "a field of " + receiver.name(), ((FieldsType) receiver.type())::join);
  }

  @Override
  public void spell(Label label) {
    label.addAll("(", fields, ")");
  }

  private boolean isGrouping(CqlType wanted) {
    return fields.size() == 1 && !(wanted instanceof FieldsType);
  }

  private boolean hasRoomIn(CqlType wanted) {
    // Only a selection can fill a user type by position.
    return (selecting ? wanted instanceof FieldsType : wanted instanceof TupleType)
        && fields.size() <= wanted.children().size();
  }

  private @Nullable CqlType tupleOf(Function<Expression, @Nullable CqlType> typeOf) {
    List<CqlType> types = new ArrayList<>();
    for (Expression field : fields) {
      CqlType type = typeOf.apply(field);
      if (type == null) {
        return null;
      }
      types.add(type);
    }
    return types.size() == 1 ? null : new TupleType(types);
  }
}
