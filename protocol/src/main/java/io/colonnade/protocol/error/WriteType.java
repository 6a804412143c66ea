package io.colonnade.protocol.error;

/** What kind of write timed out or failed. The names are those on the wire. */
public enum WriteType {
  SIMPLE,
  BATCH,
  UNLOGGED_BATCH,
  COUNTER,
  BATCH_LOG,
  CAS,
  VIEW,
  CDC
}
