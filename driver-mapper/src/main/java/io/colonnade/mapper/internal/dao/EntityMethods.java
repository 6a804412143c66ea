package io.colonnade.mapper.internal.dao;

import static java.util.stream.Collectors.joining;

import com.google.common.reflect.TypeToken;
import io.colonnade.driver.Options;
import io.colonnade.driver.internal.lane.Engine;
import io.colonnade.mapper.Delete;
import io.colonnade.mapper.Find;
import io.colonnade.mapper.Repository;
import io.colonnade.mapper.Results;
import io.colonnade.mapper.internal.model.Entity;
import io.colonnade.mapper.internal.model.EntityParser;
import io.colonnade.mapper.internal.model.Generics;
import io.colonnade.mapper.internal.model.Names;
import io.colonnade.mapper.internal.model.Property;
import io.colonnade.mapper.internal.repository.Repositories;
import io.colonnade.mapper.internal.repository.TableRepository;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The DAO methods that stand for a method of a repository. */
final class EntityMethods {
  private final Signature signature;
  private final Repositories repositories;
  private final Engine engine;

  EntityMethods(Signature signature, Repositories repositories) {
    this.signature = signature;
    this.repositories = repositories;
    this.engine = Engine.of(repositories.settings().session());
  }

  /** For a method without parameters that returns a {@code Repository}. */
  DaoCall repository() {
    Repository<Object> repository =
        repository(Generics.argument(signature.result(), Repository.class, 0).getRawType());
    return call(repository, (view, values) -> view);
  }

  DaoCall find(Find find) {
    TableRepository<Object> repository =
        repository(find.value() != void.class ? find.value() : signature.element().getRawType());
    Entity entity = repository.entity();
    if (signature.returns(Boolean.class)) {
      checkKey(signature.parameters(), entity.fullKey());
      return awaited(repository, Repository::existsAsync);
    }
    if (signature.element().getRawType() != entity.struct().javaType()) {
      throw signature.refuse(
          "it finds " + entity.name() + ", but returns " + Names.simple(signature.result()) + ".");
    }
    if (signature.returns(Optional.class)) {
      checkKey(signature.parameters(), entity.fullKey());
      return call(repository, signature.async() ? Repository::findAsync : Repository::find);
    }
    if (!signature.returnsMany() || entity.names().isEmpty()) {
      throw signature.refuse(
          "a key finds one %s or none. Return Optional<%1$s>.".formatted(entity.name()));
    }
    int parts =
        Math.min(
            Math.max(signature.parameters().size(), entity.keys().size()), entity.fullKey().size());
    checkKey(signature.parameters(), entity.fullKey().subList(0, parts));
    Function<Results<?>, Object> reader = signature.reader();
    return call(repository, (view, values) -> reader.apply(view.slice(values)));
  }

  DaoCall save() {
    return awaited(ofEntities(1, false), (view, values) -> view.saveAsync(values[0]));
  }

  DaoCall insert() {
    return signature.returns(Boolean.class)
        ? awaited(ofEntities(1, true), (view, values) -> view.insertIfAbsentAsync(values[0]))
        : awaited(ofEntities(1, false), (view, values) -> view.insertAsync(values[0]));
  }

  @SuppressWarnings("unchecked") // The parameter's type was checked.
  DaoCall update() {
    List<TypeToken<?>> parameters = signature.parameters();
    int last = parameters.size() - 1;
    if (last < 0 || parameters.get(last).getRawType() != UnaryOperator.class) {
      return awaited(
          ofEntities(2, false), (view, values) -> view.updateAsync(values[0], values[1]));
    }
    TableRepository<Object> repository =
        repository(Generics.argument(parameters.get(last), UnaryOperator.class, 0).getRawType());
    checkKey(parameters.subList(0, last), repository.entity().fullKey());
    checkReturnsEntity(repository.entity());
    if (repository.entity().version() == null) {
      throw signature.refuse("only an entity with a @Version can be modified by a function.");
    }
    return call(
        repository,
        (view, values) -> {
          Object key = last == 1 ? values[0] : Arrays.asList(values).subList(0, last);
          UnaryOperator<Object> function = (UnaryOperator<Object>) values[last];
          return signature.async()
              ? signature.complete(engine, () -> view.modifyAsync(key, function))
              : view.modify(key, function);
        });
  }

  DaoCall delete(Delete delete) {
    if (!signature.returns(Void.class)) {
      throw signature.refuse("a deletion has no result. Return void.");
    }
    List<TypeToken<?>> parameters = signature.parameters();
    if (delete.value() == void.class || parameters.equals(List.of(TypeToken.of(delete.value())))) {
      return awaited(ofEntities(1, false), (view, values) -> view.deleteAsync(values[0]));
    }
    TableRepository<Object> repository = repository(delete.value());
    checkKey(parameters, repository.entity().fullKey());
    return awaited(repository, Repository::deleteByKeyAsync);
  }

  /** The repository of a method whose parameters are entities. */
  private TableRepository<Object> ofEntities(int count, boolean returnsBoolean) {
    List<TypeToken<?>> parameters = signature.parameters();
    if (parameters.size() != count || Set.copyOf(parameters).size() != 1) {
      throw signature.refuse(
          count == 1
              ? "it must take one entity."
              : "it must take an entity's old and new state, or a key and a UnaryOperator.");
    }
    TableRepository<Object> repository = repository(parameters.get(0).getRawType());
    if (!returnsBoolean) {
      checkReturnsEntity(repository.entity());
    }
    return repository;
  }

  private void checkReturnsEntity(Entity entity) {
    if (!signature.returns(Void.class) && !signature.returns(entity.struct().javaType())) {
      throw signature.refuse("it must return " + entity.name() + " or void.");
    }
  }

  private void checkKey(List<TypeToken<?>> parameters, List<Property> key) {
    if (parameters.size() != key.size()
        || IntStream.range(0, key.size()).anyMatch(i -> !key.get(i).accepts(parameters.get(i)))) {
      throw signature.refuse(
          "it takes %s, but the key is %s."
              .formatted(
                  parameters.stream().map(Names::simple).collect(joining(", ", "(", ")")),
                  key.stream()
                      .map(part -> part.typeName() + " " + part.name())
                      .collect(joining(", ", "(", ")"))));
    }
    // Two parts of one type in the wrong order would compile, run and find nothing.
    List<String> parts = key.stream().map(Property::name).toList();
    List<String> names =
        Arrays.stream(signature.method().getParameters())
            .limit(key.size())
            .map(Parameter::getName)
            .toList();
    if (names.containsAll(parts) && !names.equals(parts)) {
      throw signature.refuse("it takes %s, but the key's order is %s.".formatted(names, parts));
    }
  }

  @SuppressWarnings("unchecked") // Every argument is checked against the entity's class.
  private TableRepository<Object> repository(Class<?> type) {
    if (!EntityParser.isEntity(type)) {
      throw signature.refuse(
          type.getSimpleName()
              + " is not an entity. Use one in the signature, or name it in the method's annotation.");
    }
    return (TableRepository<Object>)
        repositories.get(type).with(signature.reads(), signature.writes());
  }

  private DaoCall awaited(
      Repository<Object> repository,
      BiFunction<Repository<Object>, Object[], CompletableFuture<?>> action) {
    return call(
        repository, (view, values) -> signature.complete(engine, () -> action.apply(view, values)));
  }

  private static DaoCall call(
      Repository<Object> repository,
      BiFunction<Repository<Object>, Object[], @Nullable Object> action) {
    return (values, options) ->
        action.apply(options.equals(Options.NONE) ? repository : repository.with(options), values);
  }
}
