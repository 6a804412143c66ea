package io.colonnade.node.internal.cql.term;

import io.colonnade.node.internal.data.Cell;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.UserType;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One field of a value of a user type. */
final class FieldAccess implements Stored {
  private final Expression whole;
  private final Expression operand;
  private final Term source;
  private final UserType type;
  private final int index;

  FieldAccess(Expression operand, String field) {
    boolean grouped = operand instanceof TupleLiteral tuple && tuple.fields().size() == 1;
    this.whole = grouped ? ((TupleLiteral) operand).fields().get(0) : operand;
    this.operand = operand;
    Selector selector = whole.select();
    this.source = selector.term();
    this.index = new Receiver(whole.label(), selector.type()).fieldIndex(field);
    this.type = (UserType) selector.type();
  }

  @Override
  public CqlType exactType() {
    return type.fieldTypes().get(index);
  }

  @Override
  public @Nullable Column root() {
    return Stored.rootOf(whole);
  }

  @Override
  public Term compile(Receiver receiver) {
    requireFit(receiver);
    Term term = source;
    UserType user = type;
    int field = index;
    return inputs -> {
      byte[] value = term.evaluate(inputs);
      return value == null ? null : user.split(value)[field];
    };
  }

  @Override
  public Function<Inputs, List<@Nullable Cell>> compileCells() {
    int field = type.isMultiCell() ? index : 0;
    return ((Stored) whole).compileCells().andThen(cells -> cells.subList(field, field + 1));
  }

  @Override
  public void spell(Label label) {
    label.add(operand).add("." + type.fieldNames().get(index));
  }
}
