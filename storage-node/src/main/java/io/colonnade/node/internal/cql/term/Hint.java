package io.colonnade.node.internal.cql.term;

import static java.util.stream.Collectors.joining;

import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.ListType;
import io.colonnade.protocol.types.NativeType;
import io.colonnade.protocol.types.SetType;
import io.colonnade.protocol.types.TupleType;
import io.colonnade.protocol.types.UserType;
import io.colonnade.protocol.types.VectorType;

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
    if (!selecting && isFrozenUnlike(receiver)) {
      throw receiver.refuse(this);
    }
    return operand.compile(selecting ? hinted : receiver);
  }

  @Override
  public boolean isMarker() {
    return operand.isMarker();
  }

  @Override
  public boolean isMonotonic() {
    return operand.isMonotonic();
  }

  @Override
  public void spell(Label label) {
    label.add("(" + spelling(type) + ")").add(operand);
  }

  /** A function takes its arguments frozen or not, but a column takes only its own kind. */
  private boolean isFrozenUnlike(Receiver receiver) {
    CqlType wanted = receiver.type();
    return wanted.isMultiCell()
        ? !type.isMultiCell()
        : type.isMultiCell() && receiver.column() != null && !(wanted instanceof NativeType);
  }

  /** As Cassandra names result columns: user types have their keyspace, and tuples no "frozen". */
  private static String spelling(CqlType type) {
    if (type instanceof NativeType || type instanceof VectorType) {
      return type.cqlName();
    }
    String kind =
        type instanceof TupleType
            ? "tuple"
            : type instanceof ListType ? "list" : type instanceof SetType ? "set" : "map";
    String name =
        type instanceof UserType user
            ? user.keyspace() + "." + user.name()
            : type.children().stream().map(Hint::spelling).collect(joining(", ", kind + "<", ">"));
    return type.isMultiCell() || type instanceof TupleType ? name : "frozen<" + name + ">";
  }
}
