package io.colonnade.node.internal.cql.value;

import static io.colonnade.protocol.types.NativeType.ASCII;
import static io.colonnade.protocol.types.NativeType.BIGINT;
import static io.colonnade.protocol.types.NativeType.BLOB;
import static io.colonnade.protocol.types.NativeType.DATE;
import static io.colonnade.protocol.types.NativeType.INT;
import static io.colonnade.protocol.types.NativeType.TEXT;
import static io.colonnade.protocol.types.NativeType.TIME;
import static io.colonnade.protocol.types.NativeType.TIMESTAMP;
import static io.colonnade.protocol.types.NativeType.TIMEUUID;
import static io.colonnade.protocol.types.NativeType.VARINT;

import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.MapType;
import io.colonnade.protocol.types.NativeType;
import io.colonnade.protocol.types.SetType;
import io.colonnade.protocol.types.VectorType;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;

/** How well an expression suits the type that its place asks for, from worst to best. */
public enum Fit {
  NONE,
  LOOSE,
  EXACT;

  /** How well the values of one type serve as values of another. Being frozen changes no bytes. */
  public static Fit of(CqlType actual, CqlType wanted) {
    if (actual.freeze().equals(wanted.freeze())) {
      return EXACT;
    }
    return sharesBytes(actual, wanted) ? LOOSE : NONE;
  }

  public static Fit looseIf(boolean fits) {
    return fits ? LOOSE : NONE;
  }

  public boolean fits() {
    return this != NONE;
  }

  /** The worse of the two. */
  public Fit and(Fit other) {
    return compareTo(other) <= 0 ? this : other;
  }

  private static boolean sharesBytes(CqlType actual, CqlType wanted) {
    if (wanted instanceof NativeType type) {
      return switch (type) {
        case BLOB -> true;
        case TEXT -> actual == ASCII;
        case UUID -> actual == TIMEUUID;
        case BIGINT -> actual == TIMESTAMP;
        case TIMESTAMP, TIME -> actual == BIGINT;
        case DATE -> actual == INT;
        case VARINT -> actual == INT || actual == BIGINT || actual == TIMESTAMP;
        default -> false;
      };
    }
    if (actual.getClass() != wanted.getClass() || wanted instanceof VectorType) {
      return false;
    }
    List<CqlType> actualParts = actual.children();
    List<CqlType> wantedParts = wanted.children();
    boolean sorted = wanted instanceof SetType || wanted instanceof MapType;
    return actualParts.size() <= wantedParts.size()
        && (!sorted || sortsAlike(actualParts.get(0), wantedParts.get(0)))
        && IntStream.range(0, actualParts.size())
            .allMatch(i -> of(actualParts.get(i), wantedParts.get(i)).fits());
  }

  private static boolean sortsAlike(CqlType actual, CqlType wanted) {
    return of(actual, wanted) == EXACT || actual == ASCII || actual == TEXT;
  }
}
