package io.colonnade.mapper.internal.read;

import io.colonnade.driver.Options;
import io.colonnade.driver.Page;
import io.colonnade.driver.Row;
import io.colonnade.driver.Session;
import io.colonnade.driver.Statement;
import io.colonnade.driver.internal.lane.Binder;
import io.colonnade.driver.internal.lane.Engine;
import io.colonnade.driver.internal.lane.RowPage;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A statement with its values and options, which can be read from its start or by the page. */
public interface RowQuery {
  CompletableFuture<RowPage> start();

  CompletableFuture<Page<Row>> page(int size, @Nullable String cursor);

  /** A query whose values the mapper binds, each time that it runs. */
  static RowQuery of(Engine engine, Supplier<Binder> values, Options options) {
    return new RowQuery() {
      @Override
      public CompletableFuture<RowPage> start() {
        return engine.send(values.get(), options, Function.identity());
      }

      @Override
      public CompletableFuture<Page<Row>> page(int size, @Nullable String cursor) {
        return engine.page(values.get(), options, size, cursor, RowPage::row);
      }
    };
  }

  /** A query whose values the driver binds. */
  static RowQuery of(Session session, Statement statement) {
    return new RowQuery() {
      @Override
      public CompletableFuture<RowPage> start() {
        return session.executeAsync(statement).thenApply(RowPage.class::cast);
      }

      @Override
      public CompletableFuture<Page<Row>> page(int size, @Nullable String cursor) {
        return session.pageAsync(statement, size, cursor);
      }
    };
  }
}
