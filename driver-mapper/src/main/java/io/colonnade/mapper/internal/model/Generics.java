package io.colonnade.mapper.internal.model;

import com.google.common.reflect.TypeToken;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;

/** The type arguments of generic types. */
public final class Generics {
  private Generics() {}

  /**
   * The argument that a type gives to one of its generic supertypes. A wildcard counts as its
   * bound.
   */
  public static TypeToken<?> argument(TypeToken<?> type, Class<?> supertype, int index) {
    Type argument =
        type.getRawType() == supertype && type.getType() instanceof ParameterizedType direct
            ? direct.getActualTypeArguments()[index]
            : type.resolveType(supertype.getTypeParameters()[index]).getType();
    return TypeToken.of(
        argument instanceof WildcardType wildcard ? wildcard.getUpperBounds()[0] : argument);
  }
}
