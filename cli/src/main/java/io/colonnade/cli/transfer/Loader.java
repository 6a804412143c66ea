package io.colonnade.cli.transfer;

import io.colonnade.cli.common.CommandFailure;
import io.colonnade.cli.value.BadValueException;
import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.InvalidQueryException;
import io.colonnade.driver.Options;
import io.colonnade.driver.Session;
import io.colonnade.driver.internal.lane.Binder;
import io.colonnade.driver.internal.lane.Engine;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Writes records, many at a time, and accounts for each as imported or rejected. They are stamped
 * in the file's order, so of two with one key the later wins.
 */
final class Loader {
  private static final int MAX_ROWS_IN_FLIGHT = 128;
  private static final int MAX_BYTES_IN_FLIGHT = 4 << 20;

  /** So many failures in a row are not the rows' fault, and the rest would only fail too. */
  private static final int MAX_FAILURES_IN_A_ROW = 50;

  private record Write(RowSource.Entry entry, int bytes, CompletableFuture<Boolean> done) {}

  private final Engine engine;
  private final Options options;
  private final Target target;
  private final Rejects rejects;
  private final Queue<Write> inFlight = new ArrayDeque<>();
  private long bytesInFlight;
  private long imported;
  private int failuresInARow;
  private @Nullable ColonnadeException outage;

  Loader(Session session, Target target, Rejects rejects) {
    this.engine = Engine.of(session);
    this.options = session.options();
    this.target = target;
    this.rejects = rejects;
  }

  void add(RowSource.Entry entry) throws IOException {
    if (outage != null) {
      throw new CommandFailure(
          "Stopped, because the cluster keeps refusing writes. " + outage.getMessage());
    }
    Write write = start(entry);
    inFlight.add(write);
    bytesInFlight += write.bytes();
    while (inFlight.size() >= MAX_ROWS_IN_FLIGHT || bytesInFlight > MAX_BYTES_IN_FLIGHT) {
      settleOldest();
    }
  }

  void finish() throws IOException {
    while (!inFlight.isEmpty()) {
      settleOldest();
    }
  }

  long imported() {
    return imported;
  }

  private Write start(RowSource.Entry entry) {
    try {
      Binder values = target.bind(entry.values());
      return new Write(entry, values.size(), engine.send(values, options, page -> true));
    } catch (BadValueException e) {
      // It waits its turn, to keep the rejected records in order. Its size is not known.
      return new Write(entry, MAX_BYTES_IN_FLIGHT / 16, CompletableFuture.failedFuture(e));
    }
  }

  private void settleOldest() throws IOException {
    Write write = inFlight.remove();
    bytesInFlight -= write.bytes();
    try {
      engine.block(write::done);
      imported++;
      failuresInARow = 0;
    } catch (BadValueException | InvalidQueryException e) {
      rejects.add(write.entry(), String.valueOf(e.getMessage()));
    } catch (ColonnadeException e) {
      rejects.add(write.entry(), String.valueOf(e.getMessage()));
      if (++failuresInARow == MAX_FAILURES_IN_A_ROW) {
        outage = e;
      }
    }
  }
}
