package io.colonnade.node.internal.repair;

import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.storage.Space;
import io.colonnade.node.internal.storage.StoreReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers stored entries, as updates that any replica can merge, up to the size of one message. */
final class Updates implements Scan.Visitor {
  private static final long MAX_BYTES = 1 << 20;
  private static final int MAX_VISITED = 64 << 10;

  /** The update that an entry gives, or null if it is not wanted. */
  interface Selector {
    @Nullable Partition select(byte[] key, byte[] value);
  }

  private final Selector selector;
  private final List<Partition> updates = new ArrayList<>();
  private long bytes;
  private int visited;

  private Updates(Selector selector) {
    this.selector = selector;
  }

  static Partial<List<Partition>> read(StoreReader store, KeyRange range, Selector selector) {
    Updates gathered = new Updates(selector);
    byte[] rest = Scan.over(store, Space.DATA, range, gathered);
    return new Partial<>(gathered.updates, rest);
  }

  static long weight(List<Partition> updates) {
    return updates.stream().mapToLong(Partition::weight).sum();
  }

  @Override
  public boolean visit(byte[] key, byte[] value) {
    Partition update = selector.select(key, value);
    if (update != null) {
      updates.add(update);
      bytes += update.weight();
    }
    return bytes < MAX_BYTES && ++visited < MAX_VISITED;
  }
}
