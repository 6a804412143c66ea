package io.colonnade.driver;

/** Which replicas agree on a conditional write. The default is {@link #SERIAL}. */
public enum SerialConsistency implements Option {
  /** A majority of all replicas. */
  SERIAL,
  /** A majority of the replicas in the local data center. */
  LOCAL_SERIAL;

  /** The level at which a read sees every conditional write that was agreed at this one. */
  public ConsistencyLevel forReads() {
    return this == SERIAL ? ConsistencyLevel.SERIAL : ConsistencyLevel.LOCAL_SERIAL;
  }
}
