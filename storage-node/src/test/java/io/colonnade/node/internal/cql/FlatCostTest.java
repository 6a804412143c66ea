package io.colonnade.node.internal.cql;

import static io.colonnade.node.internal.cql.value.Values.ofInt;
import static io.colonnade.protocol.types.NativeType.INT;
import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.node.internal.storage.Batch;
import io.colonnade.node.internal.storage.MemoryStore;
import io.colonnade.node.internal.storage.Store;
import io.colonnade.protocol.message.Prepared;
import io.colonnade.protocol.types.CollectionType;
import io.colonnade.protocol.types.ListType;
import io.colonnade.protocol.types.MapType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;

/** What a small read or write costs in storage does not depend on how much lies beside it. */
class FlatCostTest {
  private static final int SMALL = 1_000;
  private static final int LARGE = 1_000_000;
  private static final int CHUNK = 1_000;

  private long calls;
  private long bytes;
  private final TestNode node = new TestNode((Store) metered(Store.class, new MemoryStore()));

  private record Cost(long calls, long bytes) {}

  @Test
  void tenRowsCostTheSameInAPartitionOfAMillion() {
    node.run("CREATE TABLE t (k int, c int, v int, PRIMARY KEY (k, c))");
    fill("UPDATE t SET v = 0 WHERE k = ? AND c IN ?", new ListType(INT, true));

    for (String rest :
        List.of("", "ORDER BY c DESC", "AND c > 500", "AND c < 500 ORDER BY c DESC")) {
      Prepared select = node.prepare("SELECT c FROM t WHERE k = ? " + rest + " LIMIT 10");
      assertFlat(size -> assertThat(TestNode.ints(node.execute(select, ofInt(size)))).hasSize(10));
    }
    assertThat(TestNode.ints(node.run("SELECT c FROM t WHERE k = 1000000 ORDER BY c DESC LIMIT 1")))
        .containsExactly(LARGE - 1);
  }

  @Test
  void addingOrSelectingAnElementCostsTheSameInAMapOfAMillion() {
    node.run("CREATE TABLE t (k int PRIMARY KEY, m map<int, int>)");
    fill("UPDATE t SET m = m + ? WHERE k = ?", new MapType(INT, INT, true));

    Prepared put = node.prepare("UPDATE t SET m[-1] = 1 WHERE k = ?");
    assertFlat(size -> node.execute(put, ofInt(size)));
    Prepared get = node.prepare("SELECT m[700], m[5..7], writetime(m[9]) FROM t WHERE k = ?");
    assertFlat(
        size -> assertThat(TestNode.ints(node.execute(get, ofInt(size)))).containsExactly(700));
    assertThat(
            TestNode.ints(node.run("SELECT collection_count(m) FROM t WHERE k IN (1000, 1000000)")))
        .containsExactly(SMALL + 1, LARGE + 1);
  }

  /** Makes a partition of each size, whose key is its size, by binding collections of numbers. */
  private void fill(String cql, CollectionType type) {
    Prepared write = node.prepare(cql);
    boolean keyFirst = write.partitionKeyIndexes()[0] == 0;
    for (int size : new int[] {SMALL, LARGE}) {
      for (int from = 0; from < size; from += CHUNK) {
        List<byte[]> parts = new ArrayList<>();
        for (int i = from; i < from + CHUNK; i++) {
          parts.addAll(Collections.nCopies(type.partsPerEntry(), ofInt(i)));
        }
        byte[] chunk = type.join(parts);
        node.execute(write, keyFirst ? ofInt(size) : chunk, keyFirst ? chunk : ofInt(size));
      }
    }
  }

  /** The slack is for keys and neighbours, whose lengths differ a little between the two. */
  private void assertFlat(IntConsumer request) {
    Cost small = cost(() -> request.accept(SMALL));
    Cost large = cost(() -> request.accept(LARGE));

    assertThat(small.bytes).isBetween(1L, 2_000L);
    assertThat(large.calls).isLessThanOrEqualTo(small.calls);
    assertThat(large.bytes).isLessThanOrEqualTo(small.bytes + 100);
  }

  private Cost cost(Runnable request) {
    calls = 0;
    bytes = 0;
    request.run();
    return new Cost(calls, bytes);
  }

  /** Counts every call into the store, its snapshots and its cursors, and the bytes that move. */
  private Object metered(Class<?> type, Object target) {
    return Proxy.newProxyInstance(
        type.getClassLoader(),
        new Class<?>[] {type},
        (proxy, method, arguments) -> {
          calls++;
          if (arguments != null && arguments[0] instanceof Batch batch) {
            bytes += batch.bytes();
          }
          Object result = invoke(method, target, arguments);
          bytes += result instanceof byte[] data ? data.length : 0;
          return result != null && method.getReturnType().isInterface()
              ? metered(method.getReturnType(), result)
              : result;
        });
  }

  private static Object invoke(Method method, Object target, Object[] arguments) throws Throwable {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }
}
