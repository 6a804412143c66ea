package io.colonnade.driver.internal.connection;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The exchanges in flight on one connection, by stream id. An id is freed only by its answer or the
 * connection's end, never by a timeout, so that a late answer cannot reach another caller.
 */
final class Streams {
  private final @Nullable Exchange[] byId;
  private final short[] freeIds;
  private int inFlight;

  Streams(int capacity) {
    byId = new Exchange[capacity];
    freeIds = new short[capacity];
    for (int id = 0; id < capacity; id++) {
      freeIds[id] = (short) id;
    }
  }

  int inFlight() {
    return inFlight;
  }

  boolean isFull() {
    return inFlight == byId.length;
  }

  /** The id that the next {@link #add} will take. */
  int nextId() {
    return freeIds[inFlight];
  }

  void add(Exchange exchange) {
    byId[freeIds[inFlight++]] = exchange;
  }

  /** Frees an id, and returns its exchange, or null if the id was not in use. */
  @Nullable Exchange remove(int id) {
    Exchange exchange = id >= 0 && id < byId.length ? byId[id] : null;
    if (exchange != null) {
      byId[id] = null;
      freeIds[--inFlight] = (short) id;
    }
    return exchange;
  }

  List<Exchange> all() {
    return Arrays.stream(byId).filter(Objects::nonNull).toList();
  }

  int countAbandoned() {
    int count = 0;
    for (Exchange exchange : byId) {
      if (exchange != null && exchange.isAbandoned()) {
        count++;
      }
    }
    return count;
  }
}
