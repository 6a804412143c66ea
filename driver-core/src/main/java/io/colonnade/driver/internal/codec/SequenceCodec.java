package io.colonnade.driver.internal.codec;

import io.colonnade.driver.CodecException;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.VectorType;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Lists, sets and vectors, as Java collections or arrays. */
final class SequenceCodec implements CellCodec<Object> {
  private final CqlType type;
  private final CellCodec<Object> element;
  private final Function<List<Object>, Object> finisher;

  private SequenceCodec(
      CqlType type, CellCodec<Object> element, Function<List<Object>, Object> finisher) {
    this.type = type;
    this.element = element;
    this.finisher = finisher;
  }

  static @Nullable SequenceCodec of(
      CqlType type, Class<?> raw, IntFunction<CellCodec<Object>> children) {
    Function<List<Object>, Object> finisher = finisher(raw);
    return finisher == null ? null : new SequenceCodec(type, children.apply(0), finisher);
  }

  static JavaType elementOf(JavaType javaType) {
    return javaType.raw().isArray()
        ? JavaType.of(javaType.raw().getComponentType())
        : javaType.argument(0);
  }

  private static @Nullable Function<List<Object>, Object> finisher(Class<?> raw) {
    if (raw.isArray()) {
      return raw == byte[].class ? null : elements -> toArray(elements, raw.getComponentType());
    }
    if (!Collection.class.isAssignableFrom(raw)) {
      return null;
    }
    if (raw.isAssignableFrom(ArrayList.class)) {
      return elements -> elements;
    }
    if (raw.isAssignableFrom(LinkedHashSet.class)) {
      return LinkedHashSet::new;
    }
    return raw.isAssignableFrom(TreeSet.class) ? TreeSet::new : null;
  }

  @Override
  public void write(Object value, ValueBuffer out) {
    Object[] elements =
        value instanceof Collection<?> collection ? collection.toArray() : fromArray(value);
    if (type instanceof VectorType vector) {
      writeVector(vector, elements, out);
      return;
    }
    out.putInt(elements.length);
    for (Object each : elements) {
      Parts.addElement(element, each, out);
    }
  }

  private void writeVector(VectorType vector, Object[] elements, ValueBuffer out) {
    if (elements.length != vector.dimension()) {
      throw new CodecException(
          "the vector needs " + vector.dimension() + " elements, not " + elements.length);
    }
    if (vector.vectorElementWidth() >= 0) {
      for (Object each : elements) {
        element.write(Parts.nonNull(each), out);
      }
    } else {
      out.putBytes(
          vector.join(
              Arrays.stream(elements).map(each -> element.encode(Parts.nonNull(each))).toList()));
    }
  }

  @Override
  public Object read(byte[] bytes, int offset, int length) {
    if (type instanceof VectorType vector) {
      return finisher.apply(readVector(vector, bytes, offset, length));
    }
    Parts parts = new Parts(bytes, offset, length);
    int count = parts.readCount();
    List<Object> elements = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      elements.add(parts.readElement(element));
    }
    return finisher.apply(elements);
  }

  private List<Object> readVector(VectorType vector, byte[] bytes, int offset, int length) {
    List<Object> elements = new ArrayList<>();
    if (vector.vectorElementWidth() == length) {
      int width = vector.element().vectorElementWidth();
      for (int at = offset; at < offset + length; at += width) {
        elements.add(element.read(bytes, at, width));
      }
      return elements;
    }
    try {
      vector
          .split(Arrays.copyOfRange(bytes, offset, offset + length))
          .forEach(part -> elements.add(element.decode(part)));
    } catch (CqlException e) {
      throw new CodecException("the " + length + " bytes are not a value of type " + vector, e);
    }
    return elements;
  }

  private static Object[] fromArray(Object array) {
    Object[] elements = new Object[Array.getLength(array)];
    Arrays.setAll(elements, i -> Array.get(array, i));
    return elements;
  }

  private static Object toArray(List<Object> elements, Class<?> componentType) {
    Object array = Array.newInstance(componentType, elements.size());
    for (int i = 0; i < elements.size(); i++) {
      Array.set(array, i, elements.get(i));
    }
    return array;
  }
}
