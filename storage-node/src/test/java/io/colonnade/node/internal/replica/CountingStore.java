package io.colonnade.node.internal.replica;

import com.google.common.reflect.Reflection;
import io.colonnade.node.internal.storage.Batch;
import io.colonnade.node.internal.storage.Cursor;
import io.colonnade.node.internal.storage.MemoryStore;
import io.colonnade.node.internal.storage.Snapshot;
import io.colonnade.node.internal.storage.Store;

/** A store in memory that counts its calls, its cursors' calls, and the bytes that they move. */
final class CountingStore {
  /** The work done since the last {@link #take}. */
  record Cost(long calls, long bytes) {}

  final Store store = counted(Store.class, new MemoryStore());
  private long calls;
  private long bytes;

  Cost take() {
    Cost cost = new Cost(calls, bytes);
    calls = 0;
    bytes = 0;
    return cost;
  }

  private <T> T counted(Class<T> type, T target) {
    return Reflection.newProxy(
        type,
        (proxy, method, arguments) -> {
          Object result = method.invoke(target, arguments);
          calls++;
          bytes += result instanceof byte[] read ? read.length : 0;
          bytes += arguments != null && arguments[0] instanceof Batch batch ? batch.bytes() : 0;
          if (result instanceof Snapshot snapshot) {
            return counted(Snapshot.class, snapshot);
          }
          return result instanceof Cursor cursor ? counted(Cursor.class, cursor) : result;
        });
  }
}
