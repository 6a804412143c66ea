package io.colonnade.mapper.internal.model;

import com.google.common.reflect.TypeToken;
import io.colonnade.mapper.Transient;
import java.lang.annotation.Annotation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A field or record component.
 *
 * @param label the class's name and the member's, for messages
 * @param getter of type {@code (Object)Object}
 * @param declarations the field and its accessor, either of which may carry annotations
 */
record Member(
    String label,
    String name,
    TypeToken<?> type,
    MethodHandle getter,
    List<AnnotatedElement> declarations) {

  /** A value that is its own owner, such as a map's key or a method's parameter. */
  static Member standingAlone(
      String label, String name, TypeToken<?> type, List<AnnotatedElement> declarations) {
    return new Member(label, name, type, MethodHandles.identity(Object.class), declarations);
  }

  <A extends Annotation> @Nullable A annotation(Class<A> kind) {
    return declarations.stream()
        .map(d -> d.getAnnotation(kind))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  boolean has(Class<? extends Annotation> kind) {
    return annotation(kind) != null;
  }

  boolean isTransient() {
    return has(Transient.class)
        || (declarations.get(0) instanceof Field field
            && Modifier.isTransient(field.getModifiers()));
  }

  @Nullable Object get(Object owner) {
    try {
      return getter.invokeExact(owner);
    } catch (Throwable e) {
      throw Handles.unchecked(e, label);
    }
  }
}
