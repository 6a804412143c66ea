package io.colonnade.it.differential;

import java.util.List;

/**
 * A generated type with a handful of its values. They are few so that writes collide and
 * restrictions match.
 *
 * @param parts the element type, the key and value types, or the field types
 */
record Type(Kind kind, String cql, boolean multiCell, List<Type> parts, List<Value> values) {
  enum Kind {
    NATIVE,
    LIST,
    SET,
    MAP,
    TUPLE,
    VECTOR,
    USER
  }

  static final Type COUNTER = nativeType("counter", NativeValues.BY_TYPE.get("smallint"));

  static Type nativeType(String name, List<Value> values) {
    return new Type(Kind.NATIVE, name, false, List.of(), values);
  }

  /** The name of a user type's field. */
  static String field(int index) {
    return index == 1 ? "\"F1\"" : "f" + index;
  }

  Type part(int index) {
    return parts.get(index);
  }

  /** The type of a list's or set's elements, or of a map's values. */
  Type element() {
    return parts.get(parts.size() - 1);
  }

  boolean isCollection() {
    return kind == Kind.LIST || kind == Kind.SET || kind == Kind.MAP;
  }

  boolean isNumber() {
    return NativeValues.NUMBERS.contains(cql) || equals(COUNTER);
  }

  boolean hasDuration() {
    return cql.equals("duration") || parts.stream().anyMatch(Type::hasDuration);
  }

  /** Whether it is, or holds, a set or a map that is stored as one value. */
  boolean hasFrozenOrder() {
    return ((kind == Kind.SET || kind == Kind.MAP) && !multiCell)
        || parts.stream().anyMatch(Type::hasFrozenOrder);
  }

  Type frozen() {
    return multiCell ? new Type(kind, "frozen<" + cql + ">", false, parts, values) : this;
  }
}
