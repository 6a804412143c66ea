package io.colonnade.node.internal.storage;

/** The store at one instant. For one thread, which closes its cursors before the snapshot. */
public interface Snapshot extends StoreReader, AutoCloseable {
  @Override
  void close();
}
