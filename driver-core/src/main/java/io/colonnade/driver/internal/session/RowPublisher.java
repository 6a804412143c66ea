package io.colonnade.driver.internal.session;

import static java.util.Objects.requireNonNull;

import io.colonnade.driver.Result;
import io.colonnade.driver.Row;
import io.colonnade.driver.internal.concurrent.GuardedFuture;
import java.util.Collections;
import java.util.Iterator;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Publishes the rows of a result. The first page is fetched on subscription, and each further one
 * only when the last has been sent and more rows are wanted.
 */
final class RowPublisher implements Flow.Publisher<Row> {
  private static final Logger LOG = LoggerFactory.getLogger(RowPublisher.class);

  private final Supplier<CompletableFuture<Result>> firstPage;

  RowPublisher(Supplier<CompletableFuture<Result>> firstPage) {
    this.firstPage = firstPage;
  }

  @Override
  public void subscribe(Flow.Subscriber<? super Row> subscriber) {
    new RowSubscription(requireNonNull(subscriber, "subscriber"), firstPage).start();
  }

  /**
   * Any thread may signal. The one that raises {@code signals} from zero does the work of all, so
   * the subscriber is never called from two threads at once, nor from within its own request.
   */
  private static final class RowSubscription implements Flow.Subscription {
    private final AtomicInteger signals = new AtomicInteger(1);
    private final AtomicLong demand = new AtomicLong();
    private volatile boolean cancelled;
    private volatile boolean misused;

    private Flow.@Nullable Subscriber<? super Row> subscriber;
    private @Nullable Supplier<CompletableFuture<Result>> nextPage;
    private @Nullable CompletableFuture<Result> fetching;
    private Iterator<Row> rows = Collections.emptyIterator();
    private boolean started;

    RowSubscription(
        Flow.Subscriber<? super Row> subscriber, Supplier<CompletableFuture<Result>> firstPage) {
      this.subscriber = subscriber;
      this.nextPage = firstPage;
    }

    void start() {
      requireNonNull(subscriber).onSubscribe(this);
      work();
    }

    @Override
    public void request(long count) {
      if (count <= 0) {
        misused = true;
      } else {
        demand.accumulateAndGet(
            count, (wanted, more) -> wanted + more < 0 ? Long.MAX_VALUE : wanted + more);
      }
      signal();
    }

    @Override
    public void cancel() {
      cancelled = true;
      signal();
    }

    private void signal() {
      if (signals.getAndIncrement() == 0) {
        work();
      }
    }

    private void work() {
      for (int seen = signals.get(); seen != 0; seen = signals.addAndGet(-seen)) {
        try {
          boolean progress = true;
          while (progress && subscriber != null) {
            progress = advance(subscriber);
          }
        } catch (RuntimeException e) {
          release();
          LOG.warn("A subscriber threw, so its subscription was cancelled", e);
        }
      }
    }

    /** Takes one step, and returns false if it has to wait for a signal. */
    private boolean advance(Flow.Subscriber<? super Row> target) {
      if (cancelled) {
        release();
      } else if (misused) {
        release();
        target.onError(
            new IllegalArgumentException(
                "A non-positive request breaks rule 3.9 of Reactive Streams."));
      } else if (fetching != null) {
        return fetching.isDone() && receive(fetching, target);
      } else if (!rows.hasNext() && nextPage == null) {
        release();
        target.onComplete();
      } else if (demand.get() == 0 && started) {
        return false;
      } else if (rows.hasNext()) {
        demand.decrementAndGet();
        target.onNext(rows.next());
      } else {
        started = true;
        fetching = requireNonNull(nextPage).get();
        fetching.whenComplete((page, failure) -> signal());
      }
      return true;
    }

    private boolean receive(CompletableFuture<Result> done, Flow.Subscriber<? super Row> target) {
      fetching = null;
      try {
        Result page = done.join();
        rows = page.currentPage().iterator();
        nextPage = page.hasMorePages() ? page::nextPageAsync : null;
      } catch (CompletionException e) {
        release();
        target.onError(GuardedFuture.unwrap(e));
      }
      return true;
    }

    private void release() {
      subscriber = null;
      nextPage = null;
      rows = Collections.emptyIterator();
      if (fetching != null) {
        fetching.cancel(false);
      }
    }
  }
}
