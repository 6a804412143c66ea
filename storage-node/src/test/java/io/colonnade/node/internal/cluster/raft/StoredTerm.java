package io.colonnade.node.internal.cluster.raft;

import io.colonnade.node.internal.storage.Store;

/** Puts a stopped voter where a run of failed elections would have. */
public final class StoredTerm {
  private StoredTerm() {}

  public static void set(Store store, int term) {
    new RaftStorage(store)
        .persistAndFlushTerm(
            EntryCodec.MODEL.createRaftTermPersistentStateBuilder().setTerm(term).build());
  }
}
