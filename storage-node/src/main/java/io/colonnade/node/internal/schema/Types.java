package io.colonnade.node.internal.schema;

import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.ListType;
import io.colonnade.protocol.types.MapType;
import io.colonnade.protocol.types.NativeType;
import io.colonnade.protocol.types.SetType;
import io.colonnade.protocol.types.TupleType;
import io.colonnade.protocol.types.UserType;
import io.colonnade.protocol.types.VectorType;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Questions about, and rewrites of, a type together with all that is nested in it. */
final class Types {
  /** User types can double a type's size at each step, so the limits count them written out. */
  static final int MAX_PARTS = 4096;

  static final int MAX_DEPTH = 64;

  private Types() {}

  static boolean uses(CqlType type, String userType) {
    return (type instanceof UserType user && user.name().equals(userType))
        || type.children().stream().anyMatch(child -> uses(child, userType));
  }

  /** The names of the outermost user types in {@code type}. */
  static Stream<String> userTypesIn(CqlType type) {
    return type instanceof UserType user
        ? Stream.of(user.name())
        : type.children().stream().flatMap(Types::userTypesIn);
  }

  /** Replaces the outermost user types in {@code type}. */
  static CqlType replaceUserTypes(CqlType type, Function<UserType, CqlType> replacement) {
    if (type instanceof UserType user) {
      return replacement.apply(user);
    }
    List<CqlType> parts =
        type.children().stream().map(part -> replaceUserTypes(part, replacement)).toList();
    if (type instanceof ListType list) {
      return new ListType(parts.get(0), list.frozen());
    } else if (type instanceof SetType set) {
      return new SetType(parts.get(0), set.frozen());
    } else if (type instanceof MapType map) {
      return new MapType(parts.get(0), parts.get(1), map.frozen());
    } else if (type instanceof VectorType vector) {
      return new VectorType(parts.get(0), vector.dimension());
    }
    return type instanceof TupleType ? new TupleType(parts) : type;
  }

  static UserType mapFields(UserType type, UnaryOperator<CqlType> change) {
    List<CqlType> fields = type.fieldTypes().stream().map(change).toList();
    return new UserType(type.keyspace(), type.name(), type.fieldNames(), fields, type.frozen());
  }

  /** The same shape without user types, so that it can outlive them. */
  static CqlType withTuplesForUserTypes(CqlType type) {
    return replaceUserTypes(
        type, user -> new TupleType(mapFields(user, Types::withTuplesForUserTypes).fieldTypes()));
  }

  /** Whether {@code type} keeps cells within cells, which storage cannot. */
  static boolean nestsCells(CqlType type) {
    return type.isMultiCell() && type.children().stream().anyMatch(CqlType::isMultiCell);
  }

  static void checkSize(CqlType type, String subject) {
    if (partsLeft(type, MAX_DEPTH, MAX_PARTS) < 0) {
      throw CqlException.invalid(
          "%s is too complex: with its user types written out, a type may have %d parts, %d deep"
              .formatted(subject, MAX_PARTS, MAX_DEPTH));
    }
  }

  private static int partsLeft(CqlType type, int depth, int allowed) {
    int left = depth == 0 ? -1 : allowed - 1;
    for (Iterator<CqlType> parts = type.children().iterator(); left >= 0 && parts.hasNext(); ) {
      left = partsLeft(parts.next(), depth - 1, left);
    }
    return left;
  }

  /** Whether Cassandra lets a column of {@code type} take the name of a dropped {@code old} one. */
  static boolean canReplace(CqlType type, CqlType old) {
    return type.isMultiCell() == old.isMultiCell()
        && type.vectorElementWidth() == old.vectorElementWidth()
        && readsValuesOf(type, old);
  }

  private static boolean readsValuesOf(CqlType type, CqlType old) {
    if (type instanceof NativeType single) {
      return switch (single) {
        case BLOB -> true;
        case VARINT ->
            isOneOf(old, single, NativeType.INT, NativeType.BIGINT, NativeType.TIMESTAMP);
        case BIGINT, TIMESTAMP -> isOneOf(old, NativeType.BIGINT, NativeType.TIMESTAMP);
        case UUID -> isOneOf(old, single, NativeType.TIMEUUID);
        case TIME -> isOneOf(old, single, NativeType.BIGINT);
        case DATE -> isOneOf(old, single, NativeType.INT);
        default -> sortsValuesOf(type, old);
      };
    }
    if (type instanceof TupleType && old instanceof TupleType) {
      return partsMatch(type, old, Types::readsValuesOf);
    }
    if (type instanceof MapType map && old instanceof MapType oldMap) {
      return sortsValuesOf(map.key(), oldMap.key()) && readsValuesOf(map.value(), oldMap.value());
    }
    if (type instanceof ListType list && old instanceof ListType oldList) {
      return readsValuesOf(list.element(), oldList.element());
    }
    return sortsValuesOf(type, old);
  }

  private static boolean sortsValuesOf(CqlType type, CqlType old) {
    if (type.children().isEmpty() || type instanceof VectorType) {
      return type.equals(old)
          || (type == NativeType.TEXT && old == NativeType.ASCII)
          || (type == NativeType.BLOB && isOneOf(old, NativeType.ASCII, NativeType.TEXT));
    }
    return type.getClass() == old.getClass() && partsMatch(type, old, Types::sortsValuesOf);
  }

  private static boolean partsMatch(
      CqlType type, CqlType old, BiPredicate<CqlType, CqlType> match) {
    List<CqlType> parts = type.children();
    List<CqlType> oldParts = old.children();
    return parts.size() >= oldParts.size()
        && IntStream.range(0, oldParts.size())
            .allMatch(i -> match.test(parts.get(i), oldParts.get(i)));
  }

  private static boolean isOneOf(CqlType type, CqlType... candidates) {
    return Arrays.asList(candidates).contains(type);
  }
}
