package io.colonnade.node.internal.cql.term;

import static io.colonnade.protocol.error.CqlException.invalid;
import static io.colonnade.protocol.types.NativeType.INT;

import io.colonnade.node.internal.cql.value.Composites;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.types.CollectionType;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.ListType;
import io.colonnade.protocol.types.MapType;
import io.colonnade.protocol.types.UserType;
import org.jspecify.annotations.Nullable;

/**
 * The place that an expression fills: its type, and the name that a bare {@code ?} there takes.
 *
 * @param column set if the place is exactly a column
 */
public record Receiver(String name, CqlType type, @Nullable Column column) {
  public Receiver(String name, CqlType type) {
    this(name, type, null);
  }

  public static Receiver of(Column column) {
    return new Receiver(column.name(), column.type(), column);
  }

  /** A key of this map, or an element of this set or list. */
  public Receiver key() {
    CqlType key = ((CollectionType) type).partType(0);
    return new Receiver((type instanceof MapType ? "key(" : "value(") + name + ")", key);
  }

  /** A value of this map, or an element of this set or list. */
  public Receiver value() {
    return new Receiver("value(" + name + ")", Composites.valueType((CollectionType) type));
  }

  /** What picks one element of this collection: for a list an index, and otherwise a key. */
  public Receiver subscript() {
    return type instanceof ListType ? new Receiver("idx(" + name + ")", INT) : key();
  }

  /** The list of alternatives after IN. */
  public Receiver alternatives() {
    return new Receiver("in(" + name + ")", new ListType(type, true));
  }

  /** The position of a field in this user type. */
  public int fieldIndex(String field) {
    if (!(type instanceof UserType user)) {
      throw invalid(name + " is of type " + type + ", so it has no field " + field);
    }
    int index = user.fieldNames().indexOf(field);
    if (index < 0) {
      throw invalid("Type " + user.name() + " of " + name + " has no field " + field);
    }
    return index;
  }

  /** A field of this tuple or user type. */
  public Receiver field(int index) {
    String suffix =
        type instanceof UserType user ? "." + user.fieldNames().get(index) : "[" + index + "]";
    return new Receiver(name + suffix, type.children().get(index));
  }

  CqlException refuse(Expression expression) {
    return invalid("Cannot use " + expression.label() + " for " + name + " of type " + type);
  }
}
