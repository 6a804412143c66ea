package io.colonnade.it.differential;

import static java.util.stream.Collectors.joining;

import io.colonnade.it.differential.Type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Makes up types, and collects the statements that create the user types among them. */
final class Types {
  private static final int VALUES_PER_TYPE = 4;

  private final Dice dice;
  private final String prefix;
  private final List<Type> userTypes = new ArrayList<>();
  private final List<String> definitions = new ArrayList<>();

  /**
   * Defining a type is slow on Cassandra, so there are only two, whose names start with {@code
   * prefix}.
   */
  Types(Dice dice, String prefix) {
    this.dice = dice;
    this.prefix = prefix;
    userTypes.add(userType());
    userTypes.add(userType());
  }

  List<String> definitions() {
    return definitions;
  }

  /** A type for a primary key column, a set's elements or a map's keys. */
  Type sortable(int depth) {
    Type type = single(depth);
    return type.hasDuration() ? sortable(depth) : type;
  }

  /** A type for a static or regular column. */
  Type any() {
    return dice.percent(45) ? nativeType() : composite(2);
  }

  private Type single(int depth) {
    return depth == 0 || dice.percent(75) ? nativeType() : composite(depth).frozen();
  }

  private Type nativeType() {
    String name = dice.percent(20) ? dice.oneOf("int", "text") : dice.pick(NativeValues.TYPES);
    return Type.nativeType(name, dice.sample(NativeValues.BY_TYPE.get(name), VALUES_PER_TYPE));
  }

  private Type composite(int depth) {
    Type type =
        switch (dice.below(10)) {
          case 0, 1 -> sequence(Kind.LIST, single(depth - 1));
          case 2, 3 -> sequence(Kind.SET, sortable(depth - 1));
          case 4, 5 -> map(sortable(depth - 1), single(depth - 1));
          case 6 -> tuple(dice.some(1, 3, () -> single(depth - 1)));
          case 7 -> vector();
          default -> userTypes.isEmpty() ? nativeType() : dice.pick(userTypes);
        };
    return dice.percent(25) ? type.frozen() : type;
  }

  private Type sequence(Kind kind, Type element) {
    boolean list = kind == Kind.LIST;
    return type(
        kind,
        (list ? "list<" : "set<") + element.cql() + ">",
        List.of(element),
        () -> Value.join(dice.some(0, 3, () -> valueOf(element)), list ? "[]" : "{}", "[]"));
  }

  private Type map(Type key, Type value) {
    return type(
        Kind.MAP,
        "map<" + key.cql() + ", " + value.cql() + ">",
        List.of(key, value),
        () -> mapValue(key, value));
  }

  /**
   * Composite keys may be equal though spelled apart, so they share a value and none has to win.
   */
  private Value mapValue(Type key, Type value) {
    Value shared = valueOf(value);
    List<Value> entries =
        dice.sample(key.values(), dice.between(0, 3)).stream()
            .map(each -> Value.entry(each, key.kind() == Kind.NATIVE ? valueOf(value) : shared))
            .toList();
    return Value.join(entries, "{}", "{}");
  }

  private Type tuple(List<Type> fields) {
    return type(
        Kind.TUPLE,
        fields.stream().map(Type::cql).collect(joining(", ", "tuple<", ">")),
        fields,
        () ->
            Value.join(
                fields.stream()
                    .map(field -> dice.percent(15) ? Value.NULL : valueOf(field))
                    .toList(),
                "()",
                "[]"));
  }

  private Type vector() {
    String name = dice.oneOf("float", "float", "int", "smallint", "varint");
    Type element =
        Type.nativeType(name, dice.sample(NativeValues.BY_TYPE.get(name), VALUES_PER_TYPE));
    int size = dice.between(1, 3);
    return type(
        Kind.VECTOR,
        "vector<" + name + ", " + size + ">",
        List.of(element),
        () -> Value.join(dice.some(size, size, () -> valueOf(element)), "[]", "[]"));
  }

  private Type userType() {
    String name = prefix + userTypes.size();
    List<Type> fields = dice.some(2, 3, () -> single(1));
    definitions.add(
        IntStream.range(0, fields.size())
            .mapToObj(i -> Type.field(i) + " " + fields.get(i).cql())
            .collect(joining(", ", "CREATE TYPE " + name + " (", ")")));
    return type(Kind.USER, name, fields, () -> userValue(fields));
  }

  private Value userValue(List<Type> fields) {
    List<Value> entries = new ArrayList<>();
    for (int i :
        dice.sample(IntStream.range(0, fields.size()).boxed().toList(), dice.between(1, 3))) {
      Value name = new Value(Type.field(i), Value.jsonString(Type.field(i)));
      entries.add(Value.entry(name, dice.percent(10) ? Value.NULL : valueOf(fields.get(i))));
    }
    return Value.join(entries, "{}", "{}");
  }

  private Value valueOf(Type type) {
    return dice.pick(type.values());
  }

  private Type type(Kind kind, String cql, List<Type> parts, Supplier<Value> value) {
    boolean multiCell = kind != Kind.TUPLE && kind != Kind.VECTOR;
    return new Type(
        kind, cql, multiCell, parts, dice.some(VALUES_PER_TYPE, VALUES_PER_TYPE, value));
  }
}
