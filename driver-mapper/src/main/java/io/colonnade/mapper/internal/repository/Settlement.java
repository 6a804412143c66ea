package io.colonnade.mapper.internal.repository;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.internal.lane.Binder;
import io.colonnade.driver.internal.lane.RowPage;
import io.colonnade.mapper.OutcomeUnknownException;
import io.colonnade.mapper.internal.model.Entity;
import io.colonnade.mapper.internal.read.Calls;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Sends one conditional write, and finds out what became of it if the answer is lost.
 *
 * <p>A write that expects version v can be sent any number of times, because v is never reused and
 * so at most one copy applies. But a copy that is refused may have lost to an earlier copy. So once
 * an answer has been lost, only the stored {@link Writers} can say that the write failed.
 */
final class Settlement {
  /** What the stored entity shows of a write. */
  enum Verdict {
    APPLIED,
    LOST_TO_ANOTHER,
    /** The entity still has the expected version. */
    PENDING,
    UNCLEAR
  }

  private final EntityTable<?> table;
  private final Access access;
  private final byte[] key;
  private final List<Binder> statements;
  private final Function<Optional<Head>, Verdict> judge;

  Settlement(
      EntityTable<?> table,
      Access access,
      byte[] key,
      List<Binder> statements,
      Function<Optional<Head>, Verdict> judge) {
    this.table = table;
    this.access = access;
    this.key = key;
    this.statements = statements;
    this.judge = judge;
  }

  /**
   * Whether the write was applied. It fails with {@link OutcomeUnknownException} if that cannot be
   * told.
   */
  CompletableFuture<Boolean> run() {
    return Calls.either(
        send(),
        CompletableFuture::completedFuture,
        failure ->
            failure instanceof ColonnadeException lost && lost.mayHaveBeenApplied()
                ? settle(lost)
                : failedFuture(failure));
  }

  private CompletableFuture<Boolean> send() {
    return table.send(statements, access.conditionalWrites(), RowPage::wasApplied);
  }

  private CompletableFuture<Boolean> settle(ColonnadeException lost) {
    Retries retries = new Retries(table.engine(), table.settings().retryDeadline());
    return Calls.either(
        untilDecided(retries),
        verdict ->
            verdict == Verdict.UNCLEAR
                ? failedFuture(unknown(table.entity(), lost))
                : completedFuture(verdict == Verdict.APPLIED),
        failure -> failedFuture(unknown(table.entity(), lost)));
  }

  private CompletableFuture<Verdict> untilDecided(Retries retries) {
    CompletableFuture<Verdict> round =
        inspect(retries.pauses() % 4 == 3)
            .thenCompose(
                verdict ->
                    verdict == Verdict.PENDING
                        ? send().thenApply(applied -> applied ? Verdict.APPLIED : Verdict.PENDING)
                        : completedFuture(verdict));
    Supplier<CompletableFuture<Verdict>> again =
        () ->
            retries.isOver()
                ? completedFuture(Verdict.UNCLEAR)
                : retries.pause().thenCompose(paused -> untilDecided(retries));
    return Calls.either(
        round,
        verdict -> verdict == Verdict.PENDING ? again.get() : completedFuture(verdict),
        failure -> again.get());
  }

  /**
   * Any committed state that names the version's writer is proof, and a quorum read does not
   * contend with other writers as a serial read does. But only a serial read is sure to be current.
   */
  private CompletableFuture<Verdict> inspect(boolean serial) {
    return table
        .heads()
        .read(key, serial ? access.serialReads() : access.readsAt(ConsistencyLevel.LOCAL_QUORUM))
        .thenCompose(
            head -> {
              Verdict verdict = judge.apply(head);
              return !serial && (head.isEmpty() || verdict == Verdict.UNCLEAR)
                  ? inspect(true)
                  : completedFuture(verdict);
            });
  }

  static OutcomeUnknownException unknown(Entity entity, ColonnadeException lost) {
    return new OutcomeUnknownException(
        "A conditional write to a %s in %s got no answer, and may have been applied. Read the entity before repeating it."
            .formatted(entity.name(), entity.tableCql()),
        lost);
  }
}
