package io.colonnade.node.internal.storage;

import java.nio.file.Path;

/**
 * A store that keeps entries in {@linkplain Pack packs} once a batch has replaced a run of them.
 * Such a run, say a collection or the lines of an entity, tends to be replaced and read whole
 * again, and RocksDB's cost is per key. A change to a few of a pack's entries takes it apart.
 *
 * <p>Users of the store see no packs. In return, their batches must change {@link Space#DATA} in
 * the order of its keys, each key once, and delete ranges of whole prefixes only. Only one thread
 * at a time may change a prefix, and meanwhile a {@link #get} outside a snapshot may miss its keys.
 */
public final class PackingStore extends PackReader implements Store {
  /**
   * When entries are packed.
   *
   * @param minReplaced how many neighbours a batch must replace or delete
   */
  public record Limits(int minReplaced, int packEntries, int packBytes) {
    public static final Limits DEFAULT = new Limits(8, 64, 8 << 10);
  }

  private final Store store;
  private final Limits limits;

  /** Takes over the store, and reads from it. */
  public PackingStore(Store store, Limits limits) {
    super(store, new PackedPrefixes(store));
    this.store = store;
    this.limits = limits;
  }

  @Override
  public StoreReader cached() {
    return new PackReader(store.cached(), prefixes);
  }

  @Override
  public Snapshot snapshot() {
    return new OfSnapshot(store.snapshot(), prefixes);
  }

  @Override
  public Snapshot cachedSnapshot() {
    return new OfSnapshot(store.cachedSnapshot(), prefixes);
  }

  @Override
  public void write(Batch batch) {
    store.write(Packer.pack(batch, store, prefixes, limits));
  }

  @Override
  public void writeUnsynced(Batch batch) {
    store.writeUnsynced(Packer.pack(batch, store, prefixes, limits));
  }

  @Override
  public void reclaim(Space space, byte[] from, byte[] to) {
    store.reclaim(space, from, to);
    if (space == Space.DATA) {
      store.reclaim(Space.PACKED, from, to);
    }
  }

  @Override
  public void flushSoon() {
    store.flushSoon();
  }

  @Override
  public void checkpoint(Path folder) {
    store.checkpoint(folder);
  }

  @Override
  public void close() {
    store.close();
  }
}
