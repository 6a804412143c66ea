package io.colonnade.mapper.internal.model;

import io.colonnade.driver.CodecException;
import io.colonnade.driver.internal.codec.CellCodec;
import io.colonnade.driver.internal.codec.Codecs;
import io.colonnade.driver.internal.codec.ConvertingCodec;
import io.colonnade.mapper.Converter;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.ListType;
import io.colonnade.protocol.types.MapType;
import io.colonnade.protocol.types.NativeType;
import io.colonnade.protocol.types.SetType;
import io.colonnade.protocol.types.UserType;
import io.colonnade.protocol.types.VectorType;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How the values of one Java type are stored. */
sealed interface ValueType {
  /** The type of a new column for these values. Collections and user types are frozen. */
  CqlType cqlType();

  /**
   * The codec to and from the type that a column really has.
   *
   * @param key whether the value identifies something, and so must not lose digits
   * @throws CodecException if the types do not convert
   */
  CellCodec<Object> codec(CqlType stored, boolean key);

  /** Whether converting calls a function of the user's, which must stay off the event loops. */
  boolean runsUserCode();

  /** The map whose entries are those of a value, or null if there is none. */
  default @Nullable Entries entries() {
    return null;
  }

  /** A type that the driver converts. */
  record Scalar(Class<?> javaType, CqlType cqlType, Codecs codecs) implements ValueType {
    @Override
    public CellCodec<Object> codec(CqlType stored, boolean key) {
      CellCodec<Object> codec = codecs.find(stored, (Type) javaType);
      return key && stored == NativeType.TIMESTAMP ? new WholeMillisCodec(codec) : codec;
    }

    @Override
    public boolean runsUserCode() {
      return codecs.isCustom(javaType);
    }
  }

  /** A type that is stored as another. */
  record Converted(ValueType storedAs, Converter<Object, Object> converter, boolean usersOwn)
      implements ValueType {
    @Override
    public CqlType cqlType() {
      return storedAs.cqlType();
    }

    @Override
    public CellCodec<Object> codec(CqlType stored, boolean key) {
      return new ConvertingCodec<>(
          storedAs.codec(stored, key), converter::toStored, converter::fromStored);
    }

    @Override
    public boolean runsUserCode() {
      return usersOwn || storedAs.runsUserCode();
    }

    @Override
    public @Nullable Entries entries() {
      return usersOwn ? null : storedAs.entries();
    }
  }

  /** A collection or an array. */
  record Sequence(Class<?> javaType, ValueType element) implements ValueType {
    @Override
    public CqlType cqlType() {
      return Set.class.isAssignableFrom(javaType)
          ? new SetType(element.cqlType(), true)
          : new ListType(element.cqlType(), true);
    }

    @Override
    public CellCodec<Object> codec(CqlType stored, boolean key) {
      if (!(stored instanceof ListType
          || stored instanceof SetType
          || stored instanceof VectorType)) {
        throw mismatch(javaType, stored);
      }
      return Codecs.collection(
          stored, javaType, List.of(element.codec(stored.children().get(0), key)));
    }

    @Override
    public boolean runsUserCode() {
      return element.runsUserCode();
    }
  }

  /** A map. */
  record Entries(Class<?> javaType, ValueType keys, ValueType values) implements ValueType {
    @Override
    public CqlType cqlType() {
      return new MapType(keys.cqlType(), values.cqlType(), true);
    }

    @Override
    public CellCodec<Object> codec(CqlType stored, boolean key) {
      if (!(stored instanceof MapType map)) {
        throw mismatch(javaType, stored);
      }
      return Codecs.collection(
          stored, javaType, List.of(keys.codec(map.key(), true), values.codec(map.value(), key)));
    }

    @Override
    public boolean runsUserCode() {
      return keys.runsUserCode() || values.runsUserCode();
    }

    @Override
    public Entries entries() {
      return this;
    }
  }

  /** A nested object, stored as a user type. */
  record Nested(String typeName, Struct struct) implements ValueType {
    @Override
    public CqlType cqlType() {
      List<Property> fields = struct.with(Role.VALUE);
      return new UserType(
          "",
          typeName,
          fields.stream().map(Property::column).toList(),
          fields.stream().map(Property::cqlType).toList(),
          true);
    }

    @Override
    public CellCodec<Object> codec(CqlType stored, boolean key) {
      if (stored instanceof UserType type) {
        return new UserTypeCodec(struct, type, key);
      }
      throw mismatch(struct.javaType(), stored);
    }

    @Override
    public boolean runsUserCode() {
      return struct.runsUserCode();
    }
  }

  private static CodecException mismatch(Class<?> javaType, CqlType stored) {
    return new CodecException(javaType.getSimpleName() + " does not convert to or from " + stored);
  }
}
