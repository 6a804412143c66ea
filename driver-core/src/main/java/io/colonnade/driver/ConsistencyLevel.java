package io.colonnade.driver;

/** How many replicas must answer a request. The default is {@link #LOCAL_QUORUM}. */
public enum ConsistencyLevel implements Option {
  /** For writes only: a hint on any node is enough. */
  ANY,
  /** One replica. */
  ONE,
  /** Two replicas. */
  TWO,
  /** Three replicas. */
  THREE,
  /** A majority of all replicas. */
  QUORUM,
  /** Every replica. */
  ALL,
  /** A majority of the replicas in the local data center. */
  LOCAL_QUORUM,
  /** A majority of the replicas in each data center. */
  EACH_QUORUM,
  /**
   * A linearizable read. A conditional write at this level agrees at SERIAL and commits at QUORUM;
   * a plain write is refused.
   */
  SERIAL,
  /** As {@link #SERIAL}, within the local data center. */
  LOCAL_SERIAL,
  /** One replica in the local data center. */
  LOCAL_ONE;

  /** Whether this is {@link #SERIAL} or {@link #LOCAL_SERIAL}. */
  public boolean isSerial() {
    return this == SERIAL || this == LOCAL_SERIAL;
  }
}
