package io.colonnade.mapper.internal.repository;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.colonnade.driver.Batch;
import io.colonnade.driver.Options;
import io.colonnade.driver.Session;
import io.colonnade.driver.Statement;
import io.colonnade.driver.internal.lane.Binder;
import io.colonnade.driver.internal.lane.Engine;
import io.colonnade.driver.internal.request.BatchOptions;
import io.colonnade.mapper.Change;
import io.colonnade.mapper.EntityBatch;
import io.colonnade.mapper.MappingException;
import io.colonnade.mapper.Repository;
import io.colonnade.mapper.internal.read.Calls;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Writes to several entities as one logged batch. Each has its own timestamp, so that their order
 * holds.
 */
public final class LoggedBatch implements EntityBatch {
  private final Session session;
  private final Engine engine;
  private final List<Entry> entries = new ArrayList<>();

  private record Entry(TableRepository<?> repository, Supplier<CompletableFuture<Plan>> plan) {}

  public LoggedBatch(Session session) {
    this.session = session;
    this.engine = Engine.of(session);
  }

  @Override
  public <T> EntityBatch save(Repository<T> repository, T entity) {
    TableRepository<T> target = checked(repository);
    return add(
        target,
        () -> completedFuture(plain(target).planSave(target.access(), target.checked(entity))));
  }

  @Override
  public <T> EntityBatch insert(Repository<T> repository, T entity) {
    TableRepository<T> target = checked(repository);
    return add(
        target,
        () -> completedFuture(plain(target).planInsert(target.access(), target.checked(entity))));
  }

  @Override
  public <T> EntityBatch update(Repository<T> repository, T before, T after) {
    TableRepository<T> target = checked(repository);
    return add(
        target,
        () ->
            plain(target).planUpdate(target.access(), target.checkedBefore(before, after), after));
  }

  @Override
  public <T> EntityBatch delete(Repository<T> repository, T entity) {
    TableRepository<T> target = checked(repository);
    return add(
        target,
        () ->
            completedFuture(
                plain(target)
                    .planDelete(
                        target.access(), target.table().keys().of(target.checked(entity)))));
  }

  @Override
  public EntityBatch deleteByKey(Repository<?> repository, Object... key) {
    TableRepository<?> target = checked(repository);
    return add(
        target,
        () ->
            completedFuture(
                plain(target).planDelete(target.access(), target.table().keys().ofGiven(key))));
  }

  @Override
  public EntityBatch change(Change<?> change) {
    if (!(change instanceof TableChange<?> own)) {
      throw new MappingException("A batch takes only changes that a repository has started.");
    }
    TableRepository<?> target = checked(own.repository());
    return add(
        target, () -> plain(target).planPatch(target.access(), own.encodeKey(), own.encodePatch()));
  }

  private <T> TableRepository<T> checked(Repository<T> repository) {
    if (!(repository instanceof TableRepository<T> own) || !own.table().engine().equals(engine)) {
      throw new MappingException("A batch takes only repositories that use its mapper's session.");
    }
    if (own.entity().version() != null || own.entity().hasCounters()) {
      throw new MappingException(
          "A batch cannot hold a %s: it may be replayed, which neither versions nor counters allow. Write that entity on its own."
              .formatted(own.entity().name()));
    }
    return own;
  }

  private static <T> PlainWrites<T> plain(TableRepository<T> repository) {
    return (PlainWrites<T>) repository.writes();
  }

  private EntityBatch add(TableRepository<?> repository, Supplier<CompletableFuture<Plan>> plan) {
    entries.add(new Entry(repository, plan));
    return this;
  }

  @Override
  public void apply() {
    engine.block(this::applyAsync);
  }

  @Override
  public CompletableFuture<Void> applyAsync() {
    List<Entry> all = List.copyOf(entries);
    boolean runsUserCode =
        all.stream().anyMatch(entry -> entry.repository().table().decoder().runsUserCode());
    return Calls.start(
        engine,
        runsUserCode,
        () -> {
          List<CompletableFuture<Plan>> plans =
              all.stream().map(entry -> entry.plan().get()).toList();
          return CompletableFuture.allOf(plans.toArray(CompletableFuture<?>[]::new))
              .thenCompose(planned -> send(all, plans));
        });
  }

  private CompletableFuture<Void> send(List<Entry> all, List<CompletableFuture<Plan>> plans) {
    List<Binder> statements =
        plans.stream().flatMap(plan -> plan.join().statements().stream()).toList();
    if (statements.isEmpty()) {
      return completedFuture(null);
    }
    return engine
        .sendBatch(Batch.Kind.LOGGED, statements, options(all), page -> plans)
        .thenCompose(LoggedBatch::finish);
  }

  private static CompletableFuture<Void> finish(List<CompletableFuture<Plan>> plans) {
    return CompletableFuture.allOf(
        plans.stream()
            .map(plan -> plan.join().finish().get())
            .toArray(CompletableFuture<?>[]::new));
  }

  /** The options that the driver gives a batch whose statements have those of these entries. */
  private Options options(List<Entry> all) {
    List<Statement> members =
        all.stream()
            .map(entry -> entry.repository().access().writes())
            .distinct()
            .map(Statement.of("")::with)
            .toList();
    return BatchOptions.of(Batch.of(Batch.Kind.LOGGED, members), session.options(), session.ring());
  }
}
