package io.colonnade.driver.internal.lane;

import io.colonnade.driver.internal.codec.ValueBuffer;

/**
 * The values of one execution. Call one {@code add} method for each marker, in order; the array
 * then goes to the socket as it is. Once complete, it may be sent any number of times.
 */
public final class Binder extends ValueBuffer {
  private final Query query;

  public Binder(Query query, int capacity) {
    super(capacity);
    this.query = query;
  }

  public Query query() {
    return query;
  }
}
