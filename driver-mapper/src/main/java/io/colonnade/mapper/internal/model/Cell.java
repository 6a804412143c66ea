package io.colonnade.mapper.internal.model;

import io.colonnade.driver.CodecException;
import io.colonnade.driver.internal.codec.CellCodec;
import io.colonnade.driver.internal.codec.ValueBuffer;
import io.colonnade.mapper.MappingException;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.NativeType;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/** A property bound to the type that its column really has. Its failures name both. */
public record Cell(Property property, CqlType type, CellCodec<Object> codec) {
  /**
   * Binds a property.
   *
   * @param key whether the value identifies something, and so must not lose digits
   * @throws CodecException if the property and the type do not convert
   */
  public Cell(Property property, CqlType type, boolean key) {
    this(property, type, property.valueType().codec(type, key));
  }

  /** Appends a value of the property's own type, with its length. */
  public void add(@Nullable Object value, ValueBuffer out) {
    try {
      out.add(codec, value);
    } catch (CodecException | ClassCastException e) {
      throw failure("write", value, e);
    }
  }

  /** As {@link #add}, for a value that a caller passed: a number of another class is widened. */
  public void addGiven(@Nullable Object value, ValueBuffer out) {
    widened(value).add(value, out);
  }

  /** The bytes of a value of the property's own type. */
  public byte @Nullable [] encode(@Nullable Object value) {
    try {
      return value == null ? null : codec.encode(value);
    } catch (CodecException | ClassCastException e) {
      throw failure("write", value, e);
    }
  }

  /** As {@link #encode}, for a value that a caller passed. */
  public byte @Nullable [] encodeGiven(@Nullable Object value) {
    return widened(value).encode(value);
  }

  private Cell widened(@Nullable Object value) {
    if (value instanceof Number
        && property.valueType() instanceof ValueType.Scalar scalar
        && !scalar.javaType().isInstance(value)) {
      return new Cell(property, type, new WideningCodec(scalar, type));
    }
    return this;
  }

  /** The property's value when its column holds these bytes. A negative length is null. */
  public @Nullable Object read(byte[] bytes, int offset, int length) {
    if (length <= 0 && (length < 0 || !hasEmptyValue())) {
      return property.absent();
    }
    try {
      return property.present(codec.read(bytes, offset, length));
    } catch (CodecException e) {
      throw failure("read", null, e);
    }
  }

  /** As {@link #read}, for a whole array or null. */
  public @Nullable Object decode(byte @Nullable [] value) {
    return value == null ? property.absent() : read(value, 0, value.length);
  }

  /** CQL lets a number have no bytes, which Java can only show as null. */
  private boolean hasEmptyValue() {
    return type == NativeType.TEXT || type == NativeType.ASCII || type == NativeType.BLOB;
  }

  /** For a map, the cell of its keys. */
  public Cell keys() {
    return part(0);
  }

  /** For a map, the cell of its values. */
  public Cell values() {
    return part(1);
  }

  private Cell part(int index) {
    ValueType.Entries map = property.valueType().entries();
    if (map == null) {
      throw new MappingException(
          "Cannot change an entry of %s, which is not declared as a Map."
              .formatted(property.label()));
    }
    CqlType partType = type.children().get(index);
    return new Cell(
        property.storedAs(index == 0 ? map.keys() : map.values()), partType, index == 0);
  }

  private CodecException failure(String verb, @Nullable Object value, RuntimeException cause) {
    String reason =
        cause instanceof ClassCastException && value != null
            ? "the value is a %s, but the property is %s"
                .formatted(value.getClass().getName(), property.typeName())
            : cause.getMessage();
    return new CodecException(
        "Cannot %s %s (column %s, %s): %s"
            .formatted(verb, property.label(), property.column(), type, reason),
        cause);
  }

  /** Writes a number of any class, if both the column and the property can hold it. */
  private record WideningCodec(ValueType.Scalar scalar, CqlType type) implements CellCodec<Object> {
    @Override
    public void write(Object value, ValueBuffer out) {
      byte[] bytes = scalar.codecs().find(type, (Type) value.getClass()).encode(value);
      read(bytes, 0, bytes.length);
      out.putBytes(bytes);
    }

    @Override
    public Object read(byte[] bytes, int offset, int length) {
      return scalar.codec(type, false).read(bytes, offset, length);
    }
  }
}
