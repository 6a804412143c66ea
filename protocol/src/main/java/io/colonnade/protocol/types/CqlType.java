package io.colonnade.protocol.types;

import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorCode;
import java.util.List;

/**
 * A CQL type. Its values are arrays in their native-protocol serialization. Types are immutable and
 * compare by value, and {@code toString} gives the CQL name.
 *
 * <p>Many types also admit the <em>empty</em> value, of no bytes. It is not null, and it sorts
 * before all others.
 */
public sealed interface CqlType
    permits NativeType, CollectionType, FieldsType, VectorType, CustomType {

  /** The type as {@code system_schema} spells it, such as {@code frozen<map<text, int>>}. */
  String cqlName();

  /**
   * Checks a value and all its parts. Use {@link #validate(byte[])} for a whole array.
   *
   * @throws CqlException with any code, if the bytes are not a value of this type
   */
  void check(byte[] bytes, int offset, int length);

  /**
   * Checks a value and all its parts.
   *
   * @throws CqlException with the code INVALID, if the bytes are not a value of this type
   */
  default void validate(byte[] value) {
    try {
      check(value, 0, value.length);
    } catch (CqlException e) {
      throw e.code() == ErrorCode.INVALID
          ? e
          : CqlException.invalid("Not a value of type " + cqlName() + ". " + e.getMessage());
    }
  }

  /** Orders two valid values as Cassandra does. Different bytes can be equal: 1.0 and 1.00. */
  default int compare(byte[] left, byte[] right) {
    return ValueOrder.compare(this, left, 0, left.length, right, 0, right.length);
  }

  /** The types directly inside this one. */
  default List<CqlType> children() {
    return List.of();
  }

  /** Whether each element or field is a cell of its own: a collection or user type not frozen. */
  default boolean isMultiCell() {
    return false;
  }

  /** This type with itself and all inside it frozen. */
  default CqlType freeze() {
    return this;
  }

  /** Whether this type is a duration or holds one, so that it has no meaningful order. */
  default boolean containsDuration() {
    return this == NativeType.DURATION || children().stream().anyMatch(CqlType::containsDuration);
  }

  /** The width of a value inside a vector, or -1 if each is preceded there by its length. */
  default int vectorElementWidth() {
    return -1;
  }
}
