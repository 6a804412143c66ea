package io.colonnade.node.internal.cql.function;

import static io.colonnade.protocol.error.CqlException.invalid;
import static io.colonnade.protocol.types.NativeType.INT;

import io.colonnade.node.internal.cql.value.Composites;
import io.colonnade.node.internal.cql.value.Numbers;
import io.colonnade.protocol.types.CollectionType;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.ListType;
import io.colonnade.protocol.types.MapType;
import io.colonnade.protocol.types.NativeType;
import io.colonnade.protocol.types.SetType;
import java.util.Arrays;

/** Functions of one collection. */
final class CollectionFunctions {
  private CollectionFunctions() {}

  static Signature mapPart(Call call) {
    if (!(collection(call) instanceof MapType map)) {
      throw call.wrongType(0, "a map");
    }
    CqlType wanted = call.wanted();
    if (wanted != null && wanted.isMultiCell()) {
      throw invalid(call.name() + " gives a frozen collection, which does not suit " + wanted);
    }
    boolean keys = call.name().equals("map_keys");
    CollectionType result = keys ? new SetType(map.key(), true) : new ListType(map.value(), true);
    return Signature.unary(
        call.name(),
        map,
        result,
        value -> result.join(keys ? Composites.keys(map, value) : Composites.values(map, value)));
  }

  static Signature count(Call call) {
    return Signature.unary(
        call.name(), collection(call), INT, value -> Arrays.copyOf(value, Integer.BYTES));
  }

  /** An aggregate over the elements of a set or list. */
  static Signature fold(Call call) {
    CollectionType type = collection(call);
    CqlType element = type.partType(0);
    String aggregate = call.name().substring("collection_".length());
    if (type instanceof MapType) {
      throw call.wrongType(0, "a set or list");
    }
    boolean numeric = element instanceof NativeType simple && Numbers.TYPES.contains(simple);
    if (!numeric && (aggregate.equals("sum") || aggregate.equals("avg"))) {
      throw call.wrongType(0, "a set or list of numbers");
    }
    return Signature.unary(
        call.name(),
        type,
        element,
        value -> {
          Accumulator accumulator = Aggregates.start(aggregate, element);
          for (byte[] part : Composites.nullableElements(value)) {
            if (part != null) {
              accumulator.add(part);
            }
          }
          return accumulator.result();
        });
  }

  private static CollectionType collection(Call call) {
    call.requireArguments(1, 1);
    if (call.typeOf(0) instanceof CollectionType collection) {
      return collection;
    }
    throw call.wrongType(0, "a collection");
  }
}
