package io.colonnade.driver.internal.codec;

import static java.util.Objects.requireNonNull;

import io.colonnade.driver.Codec;
import io.colonnade.driver.CodecException;
import io.colonnade.protocol.types.CollectionType;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.CustomType;
import io.colonnade.protocol.types.FieldsType;
import io.colonnade.protocol.types.ListType;
import io.colonnade.protocol.types.MapType;
import io.colonnade.protocol.types.NativeType;
import io.colonnade.protocol.types.SetType;
import io.colonnade.protocol.types.UserType;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.util.Collection;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the codec between a CQL type and a Java type. It is immutable. A search allocates, so keep
 * what it finds.
 *
 * <p>{@code Object} stands for "by the value's own class" when writing, and for the column's usual
 * Java type when reading. Numbers convert whenever the value at hand loses nothing by it.
 */
public final class Codecs {
  /** The codecs of a session that has none of the user's. */
  public static final Codecs BUILT_IN = new Codecs(List.of());

  private final Map<Class<?>, Codec<?, ?>> custom = new LinkedHashMap<>();

  /** Of two codecs for one Java type the later wins. Each must lead to a built-in type. */
  public Codecs(List<Codec<?, ?>> userCodecs) {
    for (Codec<?, ?> codec : userCodecs) {
      custom.put(JavaType.of(codec.javaType()).raw(), codec);
    }
    for (Codec<?, ?> start : custom.values()) {
      Codec<?, ?> codec = start;
      for (int steps = 0; codec != null; steps++) {
        if (steps == custom.size()) {
          throw new IllegalArgumentException(
              "The codecs from " + start.javaType().getName() + " onwards convert in a circle.");
        }
        codec = custom.get(JavaType.of(codec.storedType()).raw());
      }
    }
  }

  /** Whether the user gave a codec for exactly this class. */
  public boolean isCustom(Class<?> javaType) {
    return custom.containsKey(javaType);
  }

  /**
   * The codec for a class. A primitive class stands for its wrapper.
   *
   * @throws CodecException if the two types do not convert
   */
  @SuppressWarnings("unchecked") // The search returns a codec of the class that it was given.
  public <T> CellCodec<T> find(CqlType type, Class<T> javaType) {
    return (CellCodec<T>) find(type, JavaType.of(javaType));
  }

  /** As {@link #find(CqlType, Class)}, for generic types too. */
  public CellCodec<Object> find(CqlType type, Type javaType) {
    return find(type, JavaType.from(javaType));
  }

  /** As {@link #find(CqlType, Class)}, for generic types too. */
  @SuppressWarnings("unchecked") // Callers pass only values of the Java type that they named.
  public CellCodec<Object> find(CqlType type, JavaType javaType) {
    CellCodec<?> codec = search(type, javaType);
    if (codec == null) {
      throw new CodecException(
          javaType
              + " does not convert to or from "
              + type.cqlName()
              + "; use "
              + usualClass(type).getName()
              + ", or give the session a Codec");
    }
    return (CellCodec<Object>) codec;
  }

  /**
   * The codec of a list, set, vector or map whose elements have codecs of the caller's own. It
   * writes sets and maps in the server's order, so that equal collections have equal bytes.
   *
   * @param javaType the collection, map or array class to read into
   * @param children the element's codec, or the key's and the value's
   */
  @SuppressWarnings("unchecked") // Callers pass only values of the Java type that they named.
  public static CellCodec<Object> collection(
      CqlType type, Class<?> javaType, List<CellCodec<Object>> children) {
    CellCodec<?> found =
        type instanceof MapType
            ? MapCodec.of(javaType, children::get)
            : SequenceCodec.of(type, javaType, children::get);
    if (found == null) {
      throw new CodecException(
          javaType.getTypeName() + " does not convert to or from " + type.cqlName());
    }
    CellCodec<Object> codec = (CellCodec<Object>) found;
    return type instanceof CollectionType sorted && !(type instanceof ListType)
        ? new SortingCodec(sorted, codec)
        : codec;
  }

  /** The CQL type that suits a Java type, or null if there is none. Collections are frozen. */
  public @Nullable CqlType defaultType(Type javaType) {
    return defaultType(JavaType.from(javaType));
  }

  private @Nullable CqlType defaultType(JavaType javaType) {
    Class<?> raw = javaType.raw();
    Codec<?, ?> own = custom.get(raw);
    if (own != null) {
      return defaultType(own.storedType());
    }
    if (Map.class.isAssignableFrom(raw)) {
      CqlType key = defaultType(javaType.argument(0));
      CqlType value = defaultType(javaType.argument(1));
      return key == null || value == null ? null : new MapType(key, value, true);
    }
    if (Collection.class.isAssignableFrom(raw) || (raw.isArray() && raw != byte[].class)) {
      CqlType element = defaultType(SequenceCodec.elementOf(javaType));
      if (element == null) {
        return null;
      }
      return Set.class.isAssignableFrom(raw)
          ? new SetType(element, true)
          : new ListType(element, true);
    }
    return Conversions.defaultType(raw);
  }

  private @Nullable CellCodec<?> search(CqlType type, JavaType javaType) {
    Class<?> raw = javaType.raw();
    if (raw == Object.class) {
      return new DynamicCodec(this, type);
    }
    Codec<?, ?> own = custom.get(raw);
    CellCodec<?> converted = own == null ? null : through(own, type);
    return converted != null ? converted : builtIn(type, javaType);
  }

  @SuppressWarnings("unchecked") // The search returns a codec of the class that it was given.
  private <T, S> @Nullable CellCodec<T> through(Codec<T, S> codec, CqlType type) {
    CellCodec<S> stored = (CellCodec<S>) search(type, JavaType.of(codec.storedType()));
    return stored == null
        ? null
        : new ConvertingCodec<>(stored, codec.toStored(), codec.fromStored());
  }

  private @Nullable CellCodec<?> builtIn(CqlType type, JavaType javaType) {
    if (type instanceof NativeType nativeType) {
      return Conversions.find(nativeType, javaType.raw());
    }
    if (type instanceof MapType) {
      return MapCodec.of(javaType.raw(), i -> find(type.children().get(i), javaType.argument(i)));
    }
    if (type instanceof FieldsType fields) {
      return javaType.raw() == usualClass(type) ? new FieldsCodec(this, fields) : null;
    }
    if (type instanceof CustomType) {
      return Conversions.find(NativeType.BLOB, javaType.raw());
    }
    return SequenceCodec.of(
        type, javaType.raw(), i -> find(type.children().get(0), SequenceCodec.elementOf(javaType)));
  }

  /** The class to search under for a value, whose own class may be some implementation's. */
  Class<?> classOf(Object value, CqlType type) {
    if (custom.containsKey(value.getClass())) {
      return value.getClass();
    }
    for (Class<?> known : custom.keySet()) {
      if (known.isInstance(value)) {
        return known;
      }
    }
    if (value instanceof Enum<?> constant) {
      return constant.getDeclaringClass();
    }
    for (Class<?> general : List.of(usualClass(type), Collection.class, ZoneId.class, Date.class)) {
      if (general.isInstance(value)) {
        return general;
      }
    }
    return value.getClass();
  }

  /**
   * The codec that reads a column as its usual Java type, whatever codecs the user gave for that.
   */
  CellCodec<?> usual(CqlType type) {
    return requireNonNull(builtIn(type, JavaType.of(usualClass(type))));
  }

  private static Class<?> usualClass(CqlType type) {
    if (type instanceof NativeType nativeType) {
      return NativeCodec.of(nativeType).javaType();
    }
    if (type instanceof MapType || type instanceof UserType) {
      return Map.class;
    }
    if (type instanceof SetType) {
      return Set.class;
    }
    return type instanceof CustomType ? ByteBuffer.class : List.class;
  }
}
