package io.colonnade.mapper.internal.dao;

import com.google.common.reflect.TypeToken;
import io.colonnade.driver.Option;
import io.colonnade.driver.Options;
import io.colonnade.driver.internal.lane.Engine;
import io.colonnade.mapper.EntityNotFoundException;
import io.colonnade.mapper.MappingException;
import io.colonnade.mapper.Results;
import io.colonnade.mapper.Slice;
import io.colonnade.mapper.internal.model.Consistencies;
import io.colonnade.mapper.internal.model.Generics;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A DAO method's types, as its interface resolves them.
 *
 * @param parameters without a trailing {@code Option...}
 * @param result what it returns, or what its future does; boxed
 * @param reads what the annotations of the method and its interface set for reads
 */
record Signature(
    String label,
    Method method,
    List<TypeToken<?>> parameters,
    boolean async,
    TypeToken<?> result,
    Options reads,
    Options writes) {

  static Signature of(Class<?> dao, Method method) {
    TypeToken<?> owner = TypeToken.of(dao);
    List<TypeToken<?>> parameters =
        Arrays.stream(method.getGenericParameterTypes())
            .limit(method.getParameterCount() - (takesOptions(method) ? 1 : 0))
            .<TypeToken<?>>map(owner::resolveType)
            .toList();
    TypeToken<?> returned = owner.resolveType(method.getGenericReturnType());
    boolean async =
        List.of(CompletableFuture.class, CompletionStage.class).contains(returned.getRawType());
    return new Signature(
        dao.getSimpleName() + "." + method.getName(),
        method,
        parameters,
        async,
        async ? Generics.argument(returned, returned.getRawType(), 0) : returned.wrap(),
        Consistencies.reads(dao).with(Consistencies.reads(method)),
        Consistencies.writes(dao).with(Consistencies.writes(method)));
  }

  static boolean takesOptions(Method method) {
    return method.isVarArgs()
        && method.getParameterTypes()[method.getParameterCount() - 1] == Option[].class;
  }

  boolean returns(Class<?> type) {
    return result.getRawType() == type;
  }

  /** Whether the result is one of the types that hold any number of elements. */
  boolean returnsMany() {
    return returns(List.class)
        || returns(Stream.class)
        || returns(Results.class)
        || returns(Slice.class);
  }

  /** The type inside an optional or a list, or else the result itself. */
  TypeToken<?> element() {
    return returnsMany() || returns(Optional.class)
        ? Generics.argument(result, result.getRawType(), 0)
        : result;
  }

  /** Turns results that have not been read into what the method returns. */
  Function<Results<?>, Object> reader() {
    if (returns(List.class)) {
      return async ? Results::listAsync : Results::list;
    }
    if (returns(Optional.class)) {
      return async ? Results::firstAsync : Results::first;
    }
    if (!returnsMany()) {
      return async
          ? results -> results.firstAsync().thenApply(this::required)
          : results -> required(results.first());
    }
    if (async) {
      throw refuse(
          "a future cannot hold a "
              + result.getRawType().getSimpleName()
              + ". Return a future of a List, or Results itself.");
    }
    return returns(Stream.class) ? Results::stream : results -> results;
  }

  private Object required(Optional<?> first) {
    return first.orElseThrow(
        () ->
            new EntityNotFoundException(
                label + " found nothing. Have it return an Optional if that is expected."));
  }

  /** The future itself or, for a blocking method, its value. */
  @Nullable Object complete(Engine engine, Supplier<CompletableFuture<?>> call) {
    Supplier<CompletableFuture<Object>> typed =
        () -> call.get().thenApply(value -> returns(Void.class) ? null : value);
    return async ? typed.get() : engine.block(typed);
  }

  MappingException refuse(String problem) {
    return new MappingException("Cannot map " + label + ": " + problem);
  }
}
