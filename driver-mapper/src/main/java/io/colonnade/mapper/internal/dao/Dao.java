package io.colonnade.mapper.internal.dao;

import static java.lang.invoke.MethodType.methodType;

import io.colonnade.driver.Option;
import io.colonnade.driver.Options;
import io.colonnade.mapper.Delete;
import io.colonnade.mapper.Find;
import io.colonnade.mapper.Insert;
import io.colonnade.mapper.MappingException;
import io.colonnade.mapper.Query;
import io.colonnade.mapper.Repository;
import io.colonnade.mapper.Save;
import io.colonnade.mapper.Update;
import io.colonnade.mapper.internal.model.Consistencies;
import io.colonnade.mapper.internal.model.Problems;
import io.colonnade.mapper.internal.repository.Repositories;
import java.lang.annotation.Annotation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The implementation of one DAO interface. */
public final class Dao implements InvocationHandler {
  private static final List<Class<? extends Annotation>> KINDS =
      List.of(Find.class, Save.class, Insert.class, Update.class, Delete.class, Query.class);
  private static final Object[] NO_ARGUMENTS = {};

  private final Class<?> type;
  private final Map<Method, InvocationHandler> methods = new HashMap<>();

  private Dao(Class<?> type) {
    this.type = type;
  }

  /** Whether a type is an interface with at least one DAO method. */
  public static boolean isDao(Class<?> type) {
    return type.isInterface()
        && Arrays.stream(type.getMethods())
            .anyMatch(method -> KINDS.stream().anyMatch(method::isAnnotationPresent));
  }

  /**
   * Implements the interface. Throws one {@link MappingException} with the problems of all its
   * methods.
   */
  public static <D> D create(Class<D> type, Repositories repositories) {
    if (!type.isInterface()) {
      throw new MappingException("Cannot map " + type.getSimpleName() + ": a DAO is an interface.");
    }
    Dao dao = new Dao(type);
    Problems problems = new Problems();
    Consistencies.check(type, type.getSimpleName(), problems);
    List<Method> methods =
        Arrays.stream(type.getMethods())
            .filter(method -> !Modifier.isStatic(method.getModifiers()))
            .sorted(Comparator.comparing(Method::getName))
            .toList();
    // Queries come last, because the other methods create the tables that they may name.
    for (Method method :
        methods.stream()
            .sorted(Comparator.comparing(m -> m.isAnnotationPresent(Query.class)))
            .toList()) {
      try {
        dao.methods.put(
            method,
            method.isDefault()
                ? body(method)
                : handler(Signature.of(type, method), repositories, problems));
      } catch (MappingException e) {
        problems.add(e);
      }
    }
    problems.throwIfAny(type);
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, dao));
  }

  private static InvocationHandler handler(
      Signature signature, Repositories repositories, Problems problems) {
    Consistencies.check(signature.method(), signature.label(), problems);
    DaoCall call = call(signature, repositories);
    if (!Signature.takesOptions(signature.method())) {
      return (proxy, method, arguments) -> call.invoke(arguments, Options.NONE);
    }
    int count = signature.parameters().size();
    return (proxy, method, arguments) ->
        call.invoke(Arrays.copyOf(arguments, count), Options.of((Option[]) arguments[count]));
  }

  private static DaoCall call(Signature signature, Repositories repositories) {
    EntityMethods entities = new EntityMethods(signature, repositories);
    List<Annotation> kinds =
        Arrays.stream(signature.method().getAnnotations())
            .filter(given -> KINDS.contains(given.annotationType()))
            .toList();
    if (kinds.isEmpty()
        && signature.method().getReturnType() == Repository.class
        && signature.parameters().isEmpty()) {
      return entities.repository();
    }
    if (kinds.size() != 1) {
      throw signature.refuse(
          "it needs one of @Find, @Save, @Insert, @Update, @Delete and @Query, or a default body.");
    }
    Annotation kind = kinds.get(0);
    if (kind instanceof Query query) {
      return new QueryMethod(signature, query.value(), repositories).call();
    }
    if (kind instanceof Find find) {
      return entities.find(find);
    }
    if (kind instanceof Delete delete) {
      return entities.delete(delete);
    }
    return kind instanceof Save
        ? entities.save()
        : kind instanceof Insert ? entities.insert() : entities.update();
  }

  /** Runs a default method. The JDK's own way to do that needs the interface to be public. */
  private static InvocationHandler body(Method method) {
    Class<?> owner = method.getDeclaringClass();
    try {
      MethodHandle body =
          MethodHandles.privateLookupIn(owner, MethodHandles.lookup())
              .unreflectSpecial(method, owner)
              .asFixedArity()
              .asSpreader(Object[].class, method.getParameterCount())
              .asType(methodType(Object.class, Object.class, Object[].class));
      return (proxy, unused, arguments) -> body.invokeExact(proxy, arguments);
    } catch (IllegalAccessException e) {
      if (Modifier.isPublic(owner.getModifiers())
          && owner.getModule().isExported(owner.getPackageName(), Dao.class.getModule())) {
        return InvocationHandler::invokeDefault;
      }
      throw new MappingException(
          "Cannot map %s: its module hides its default methods. Open package %s."
              .formatted(owner.getSimpleName(), owner.getPackageName()),
          e);
    }
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments)
      throws Throwable {
    Object[] given = arguments == null ? NO_ARGUMENTS : arguments;
    InvocationHandler handler = methods.get(method);
    if (handler != null) {
      return handler.invoke(proxy, method, given);
    }
    return switch (method.getName()) {
      case "equals" -> proxy == given[0];
      case "hashCode" -> System.identityHashCode(proxy);
      default -> "DAO " + type.getName();
    };
  }
}
