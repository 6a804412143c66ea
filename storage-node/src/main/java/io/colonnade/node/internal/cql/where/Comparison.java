package io.colonnade.node.internal.cql.where;

import static io.colonnade.protocol.error.CqlException.invalid;
import static io.colonnade.protocol.types.NativeType.BIGINT;
import static io.colonnade.protocol.types.NativeType.COUNTER;

import io.colonnade.node.internal.cql.parse.CqlParser.ComparisonContext;
import io.colonnade.node.internal.cql.term.Receiver;
import io.colonnade.node.internal.cql.value.Composites;
import io.colonnade.protocol.types.CollectionType;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.MapType;

/** The operators of WHERE and IF. */
public enum Comparison {
  EQUAL,
  NOT_EQUAL,
  LESS,
  AT_MOST,
  GREATER,
  AT_LEAST,
  IN,
  CONTAINS,
  CONTAINS_KEY;

  public static Comparison of(ComparisonContext symbol) {
    return switch (symbol.getStart().getText()) {
      case "=" -> EQUAL;
      case "!=" -> NOT_EQUAL;
      case "<" -> LESS;
      case "<=" -> AT_MOST;
      case ">" -> GREATER;
      default -> AT_LEAST;
    };
  }

  public boolean isRange() {
    return isLowerBound() || this == LESS || this == AT_MOST;
  }

  public boolean isContains() {
    return this == CONTAINS || this == CONTAINS_KEY;
  }

  /** Checks that the operator applies to this subject, and returns the place of its operand. */
  public Receiver operand(Receiver subject) {
    CqlType type = subject.type();
    if (isRange() && type.containsDuration()) {
      throw invalid("Durations have no order, so " + subject.name() + " cannot have a range");
    }
    if (this == CONTAINS && !(type instanceof CollectionType)) {
      throw invalid("CONTAINS needs a collection, and " + subject.name() + " is of type " + type);
    }
    if (this == CONTAINS_KEY && !(type instanceof MapType)) {
      throw invalid("CONTAINS KEY needs a map, and " + subject.name() + " is of type " + type);
    }
    return this == CONTAINS ? subject.value() : this == CONTAINS_KEY ? subject.key() : subject;
  }

  /** Whether a value of this type stands in this relation to an operand; for IN, to one of them. */
  public boolean holds(CqlType type, byte[] value, byte[] operand) {
    if (isContains()) {
      CollectionType collection = (CollectionType) type;
      return this == CONTAINS_KEY
          ? Composites.lookUp(collection, value, operand) != null
          : Composites.values(collection, value).stream()
              .anyMatch(part -> Composites.valueType(collection).compare(part, operand) == 0);
    }
    return accepts((type == COUNTER ? BIGINT : type).compare(value, operand));
  }

  boolean isLowerBound() {
    return this == GREATER || this == AT_LEAST;
  }

  boolean isInclusive() {
    return accepts(0);
  }

  boolean accepts(int order) {
    return switch (this) {
      case NOT_EQUAL -> order != 0;
      case LESS -> order < 0;
      case AT_MOST -> order <= 0;
      case GREATER -> order > 0;
      case AT_LEAST -> order >= 0;
      default -> order == 0;
    };
  }
}
