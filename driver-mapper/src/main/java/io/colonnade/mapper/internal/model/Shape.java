package io.colonnade.mapper.internal.model;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The members of a class, and the way to build its objects: a constructor and then any setters. */
final class Shape {
  private static final MethodType READ = methodType(Object.class, Object.class, int.class);
  private static final MethodHandle SOURCE_READ;

  static {
    try {
      SOURCE_READ = MethodHandles.lookup().findVirtual(Source.class, "read", READ);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Source.read is missing", e);
    }
  }

  private final List<Member> members;
  private final MethodHandle constructor;
  private final List<Member> parameters;
  private final Map<Member, MethodHandle> setters;

  Shape(
      List<Member> members,
      MethodHandle constructor,
      List<Member> parameters,
      Map<Member, MethodHandle> setters) {
    this.members = members;
    this.constructor = constructor;
    this.parameters = parameters;
    this.setters = setters;
  }

  List<Member> members() {
    return members;
  }

  /**
   * Composes one method handle that builds an object, which the JIT compiler turns into the code
   * that one would write by hand. A member with no source is left as the constructor leaves it.
   */
  Source builder(Function<Member, @Nullable Source> sources) {
    int arity = parameters.size();
    MethodHandle create = MethodHandles.dropArguments(constructor, arity, READ.parameterList());
    for (int i = arity - 1; i >= 0; i--) {
      MethodType type = READ.changeReturnType(constructor.type().parameterType(i));
      Source source = sources.apply(parameters.get(i));
      MethodHandle argument =
          source == null ? MethodHandles.empty(type) : SOURCE_READ.bindTo(source).asType(type);
      create = MethodHandles.foldArguments(create, i, argument);
    }
    MethodHandle fill =
        MethodHandles.dropArguments(MethodHandles.identity(Object.class), 1, READ.parameterList());
    for (Map.Entry<Member, MethodHandle> setter : setters.entrySet()) {
      Source source = sources.apply(setter.getKey());
      if (source != null) {
        fill =
            MethodHandles.foldArguments(
                fill,
                MethodHandles.collectArguments(setter.getValue(), 1, SOURCE_READ.bindTo(source)));
      }
    }
    String name = constructor.type().returnType().getSimpleName();
    return new Builder(name, MethodHandles.foldArguments(fill, create.asType(READ)));
  }

  private record Builder(String name, MethodHandle handle) implements Source {
    @Override
    public Object read(Object from, int row) {
      try {
        return handle.invokeExact(from, row);
      } catch (Throwable e) {
        throw Handles.unchecked(e, name);
      }
    }
  }
}
