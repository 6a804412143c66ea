package io.colonnade.driver.internal.codec;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A class with its type arguments. An argument that is not known reads as {@code Object}. */
public record JavaType(Class<?> raw, List<JavaType> arguments) {
  static final JavaType OBJECT = new JavaType(Object.class, List.of());

  /** A generic class with these arguments. */
  public static JavaType of(Class<?> raw, Class<?>... arguments) {
    List<JavaType> types = new ArrayList<>(arguments.length);
    for (Class<?> argument : arguments) {
      types.add(of(argument));
    }
    return new JavaType(
        raw.isPrimitive() ? java.lang.invoke.MethodType.methodType(raw).wrap().returnType() : raw,
        types);
  }

  static JavaType from(Type type) {
    if (type instanceof Class<?> plain) {
      return of(plain);
    }
    if (type instanceof ParameterizedType generic) {
      return new JavaType(
          (Class<?>) generic.getRawType(),
          Arrays.stream(generic.getActualTypeArguments()).map(JavaType::from).toList());
    }
    return type instanceof WildcardType wildcard ? from(wildcard.getUpperBounds()[0]) : OBJECT;
  }

  JavaType argument(int index) {
    return index < arguments.size() ? arguments.get(index) : OBJECT;
  }

  @Override
  public String toString() {
    return raw.getTypeName();
  }
}
