package io.colonnade.node.internal.cql.term;

import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.TupleType;
import io.colonnade.protocol.types.UserType;

/** An expression with its type written before it, as in {@code (int) ?}. */
record Hint(CqlType type, Expression operand, boolean selecting) implements Expression {
  @Override
  public CqlType exactType() {
    return type.freeze();
  }

  @Override
  public Term compile(Receiver receiver) {
    Receiver hinted = new Receiver(receiver.name(), type);
    operand.requireFit(hinted);
    requireFit(receiver);
    return operand.compile(selecting ? hinted : receiver);
  }

  @Override
  public boolean isMonotonic() {
    return operand.isMonotonic();
  }

  @Override
  public String label() {
    String name = type.cqlName();
    if (type instanceof TupleType) {
      name = name.substring("frozen<".length(), name.length() - 1);
    } else if (type instanceof UserType user && !user.frozen()) {
      name = user.keyspace() + "." + user.name();
    }
    return "(" + name + ")" + operand.label();
  }
}
