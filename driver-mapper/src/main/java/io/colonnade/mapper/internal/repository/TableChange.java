package io.colonnade.mapper.internal.repository;

import static java.util.Objects.requireNonNull;

import io.colonnade.mapper.Change;
import io.colonnade.mapper.Getter;
import io.colonnade.mapper.internal.model.Property;
import io.colonnade.mapper.internal.write.Patch;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A change to one entity, as a chain from its last step back to its first. */
final class TableChange<T> implements Change<T> {
  private final TableRepository<T> repository;
  private final Object @Nullable [] key;
  private final @Nullable Step last;

  private record Step(Consumer<Patch> action, @Nullable Step previous) {}

  TableChange(TableRepository<T> repository, Object @Nullable [] key) {
    this(repository, key == null ? null : key.clone(), null);
  }

  private TableChange(TableRepository<T> repository, Object @Nullable [] key, @Nullable Step last) {
    this.repository = repository;
    this.key = key;
    this.last = last;
  }

  @Override
  public <V> Change<T> set(Getter<T, V> property, @Nullable V value) {
    return set(nameOf(property), value);
  }

  @Override
  public Change<T> set(String property, @Nullable Object value) {
    return then(property, (patch, found) -> patch.set(found, value));
  }

  @Override
  public <K, V> Change<T> put(Getter<T, Map<K, V>> property, K name, V value) {
    return put(nameOf(property), name, value);
  }

  @Override
  public Change<T> put(String property, Object name, Object value) {
    requireNonNull(name, "name");
    requireNonNull(value, "value; use remove to take an entry out");
    return then(property, (patch, found) -> patch.put(found, name, value));
  }

  @Override
  public <K, V> Change<T> remove(Getter<T, Map<K, V>> property, K name) {
    return remove(nameOf(property), name);
  }

  @Override
  public Change<T> remove(String property, Object name) {
    requireNonNull(name, "name");
    return then(property, (patch, found) -> patch.put(found, name, null));
  }

  @Override
  public Change<T> add(Getter<T, Long> counter, long amount) {
    return add(nameOf(counter), amount);
  }

  @Override
  public Change<T> add(String counter, long amount) {
    return then(counter, (patch, found) -> patch.add(found, amount));
  }

  private String nameOf(Getter<T, ?> getter) {
    return Getters.property(repository.entity(), getter).name();
  }

  private Change<T> then(String property, BiConsumer<Patch, Property> action) {
    Property found = Getters.property(repository.entity(), property);
    return new TableChange<>(repository, key, new Step(patch -> action.accept(patch, found), last));
  }

  @Override
  public void apply() {
    repository.table().engine().block(this::applyAsync);
  }

  @Override
  public CompletableFuture<Void> applyAsync() {
    return repository
        .table()
        .start(() -> repository.writes().patch(repository.access(), encodeKey(), encodePatch()));
  }

  TableRepository<T> repository() {
    return repository;
  }

  byte[] encodeKey() {
    return repository.table().keys().ofGiven(key);
  }

  Patch encodePatch() {
    Deque<Step> steps = new ArrayDeque<>();
    for (Step step = last; step != null; step = step.previous()) {
      steps.addFirst(step);
    }
    Patch patch = repository.table().statements().newPatch();
    steps.forEach(step -> step.action().accept(patch));
    return patch;
  }
}
