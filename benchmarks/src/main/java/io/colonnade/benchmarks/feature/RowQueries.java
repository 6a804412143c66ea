package io.colonnade.benchmarks.feature;

import io.colonnade.benchmarks.feature.Variant.Form;
import io.colonnade.driver.Result;
import io.colonnade.driver.Row;
import io.colonnade.driver.Session;
import io.colonnade.driver.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.function.LongFunction;
import java.util.function.Predicate;

/** Reads all pages of a query, in any form. */
final class RowQueries {
  private RowQueries() {}

  static Call<List<Row>> of(
      Session session, Form form, LongFunction<Statement> query, Predicate<List<Row>> isRight) {
    return new Call<>(
        key -> session.execute(query.apply(key)).all(),
        key -> {
          Gatherer rows = new Gatherer();
          if (form != Form.PUBLISHER) {
            return session.executeAsync(query.apply(key)).thenCompose(rows::addFrom);
          }
          session.publish(query.apply(key)).subscribe(rows);
          return rows.published;
        },
        (key, rows) -> isRight.test(rows));
  }

  private static final class Gatherer implements Flow.Subscriber<Row> {
    final CompletableFuture<List<Row>> published = new CompletableFuture<>();
    private final List<Row> rows = new ArrayList<>();

    CompletableFuture<List<Row>> addFrom(Result page) {
      rows.addAll(page.currentPage());
      return page.hasMorePages()
          ? page.nextPageAsync().thenCompose(this::addFrom)
          : CompletableFuture.completedFuture(rows);
    }

    @Override
    public void onSubscribe(Flow.Subscription subscription) {
      subscription.request(Long.MAX_VALUE);
    }

    @Override
    public void onNext(Row row) {
      rows.add(row);
    }

    @Override
    public void onError(Throwable failure) {
      published.completeExceptionally(failure);
    }

    @Override
    public void onComplete() {
      published.complete(rows);
    }
  }
}
