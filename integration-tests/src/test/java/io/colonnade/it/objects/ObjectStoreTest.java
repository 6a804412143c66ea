package io.colonnade.it.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.hash.Hashing;
import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.Page;
import io.colonnade.driver.WriteTimestamp;
import io.colonnade.driver.objects.ConditionFailedException;
import io.colonnade.driver.objects.ObjectInfo;
import io.colonnade.driver.objects.PutOptions;
import io.colonnade.driver.objects.StoredObject;
import io.colonnade.it.harness.OnBothServers;
import io.colonnade.it.harness.Server;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@OnBothServers
class ObjectStoreTest extends StoreFixture {
  ObjectStoreTest(Server server) {
    super(server);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, SMALL, SMALL + 1, CHUNK, CHUNK + 1, 33 * CHUNK + 7})
  void contentOfEverySizeComesBackWithItsInfo(int size) {
    byte[] content = bytes(size, size);
    PutOptions options = PutOptions.of(TYPE).metadata(Map.of("作者", "ann"));

    ObjectInfo info = store.put(name, new ByteArrayInputStream(content), options);

    assertThat(content()).isEqualTo(content);
    assertThat(store.info(name)).contains(info);
    assertThat(info.size()).isEqualTo(size);
    assertThat(info.contentType()).isEqualTo(TYPE);
    assertThat(info.metadata()).isEqualTo(Map.of("作者", "ann"));
    assertThat(info.etag()).isEqualTo(Hashing.sha256().hashBytes(content).toString());
    assertThat(versions()).hasSize(size <= SMALL ? 0 : 1);
  }

  @ParameterizedTest
  @ValueSource(ints = {1000, 3 * CHUNK + 10})
  void readsAnyRange(int size) throws IOException {
    byte[] content = bytes(size, 1);
    store.put(name, content, TYPE);
    StoredObject object = store.get(name).orElseThrow();

    for (int offset : new int[] {0, 1, size / 3 - 4, size - 1, size}) {
      for (long length : new long[] {0, 1, size / 3, Long.MAX_VALUE}) {
        int end = offset + (int) Math.min(length, size - offset);
        assertThat(object.open(offset, length).readAllBytes())
            .isEqualTo(Arrays.copyOfRange(content, offset, end));
      }
    }
    assertThatIllegalArgumentException().isThrownBy(() -> object.open(size + 1, 1));
  }

  @Test
  void skipsWithinAndAcrossChunks() throws IOException {
    byte[] content = bytes(3 * CHUNK, 2);
    store.put(name, content, TYPE);

    try (InputStream in = store.get(name).orElseThrow().open()) {
      int position = 0;
      for (int skip : new int[] {5, 9, CHUNK - 16, CHUNK + 3}) {
        in.skipNBytes(skip);
        position += skip;
        assertThat((byte) in.read()).isEqualTo(content[position++]);
      }
    }
  }

  @Test
  void smallAndChunkedObjectsReplaceEachOtherAndAreDeleted() {
    for (int size : new int[] {10, CHUNK, 20, CHUNK + 1, CHUNK + 2}) {
      store.with(ConsistencyLevel.SERIAL).put(name, bytes(size, size), TYPE);
      assertThat(content()).isEqualTo(bytes(size, size));
    }

    assertThat(store.delete(name)).isTrue();
    assertThat(store.get(name)).isEmpty();
    assertThat(store.delete(name)).isFalse();
  }

  @Test
  void conditionsAreCheckedAgainWhenTheUploadEnds() {
    ObjectInfo first =
        store.put(name, new ByteArrayInputStream(bytes(9, 1)), PutOptions.of(TYPE).ifAbsent());
    InputStream overtaken =
        interrupted(bytes(2 * CHUNK, 2), CHUNK, () -> store.put(name, bytes(5, 3), TYPE));

    assertThatThrownBy(() -> store.put(name, overtaken, PutOptions.of(TYPE).ifMatch(first.etag())))
        .isInstanceOfSatisfying(
            ConditionFailedException.class,
            e -> assertThat(e.current()).map(ObjectInfo::size).contains(5L));
    assertThatThrownBy(() -> store.deleteIfMatch(name, first.etag()))
        .isInstanceOf(ConditionFailedException.class);
    assertThat(content()).isEqualTo(bytes(5, 3));

    store.deleteIfMatch(name, store.info(name).orElseThrow().etag());
    assertThat(store.info(name)).isEmpty();
  }

  @Test
  void ofRacingCreatorsExactlyOneWins() throws Exception {
    List<Boolean> won =
        inParallel(
            4,
            seed ->
                () -> {
                  try {
                    InputStream in = new ByteArrayInputStream(bytes(CHUNK, seed));
                    store.put(name, in, PutOptions.of(TYPE).ifAbsent());
                    return true;
                  } catch (ConditionFailedException lost) {
                    return false;
                  }
                });

    assertThat(won).containsOnlyOnce(true);
    assertThat(content()).isEqualTo(bytes(CHUNK, won.indexOf(true)));
  }

  @Test
  void readersBesideWritersAndSweepsSeeOnlyWholeObjects() throws Exception {
    List<byte[]> contents = List.of(bytes(100, 0), bytes(2 * CHUNK, 1), bytes(3 * CHUNK, 2));
    store.put(name, contents.get(0), TYPE);

    inParallel(
        3,
        worker ->
            () -> {
              for (int round = 0; round < 6; round++) {
                store.put(name, contents.get((worker + round) % 3), TYPE);
                store.sweep();
                byte[] seen = content();
                assertThat(contents).anyMatch(whole -> Arrays.equals(whole, seen));
              }
              return true;
            });
  }

  @Test
  void listsEachLiveObjectOnce() {
    IntStream.range(0, 5).forEach(i -> store.put(name + i, bytes(i % 2 * CHUNK, i), TYPE));
    store.delete(name + 3);

    List<ObjectInfo> paged = new ArrayList<>();
    Page<ObjectInfo> page = null;
    while (page == null || page.hasNext()) {
      page = store.page(3, page == null ? null : page.next().orElseThrow());
      paged.addAll(page.items());
    }

    assertThat(store.list()).containsExactlyElementsOf(paged);
    assertThat(paged.stream().map(ObjectInfo::name).filter(each -> each.startsWith(name)))
        .containsExactlyInAnyOrder(name + 0, name + 1, name + 2, name + 4);
  }

  @Test
  void refusesWhatItCannotHonour() {
    assertThatIllegalArgumentException().isThrownBy(() -> store.get(""));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> store.put("n".repeat(1025), new byte[0], TYPE))
        .withMessageContaining("1024");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PutOptions.of(TYPE).metadata(Map.of("k", "v".repeat(20_000))));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> store.with(WriteTimestamp.ofMicros(1)).put(name, new byte[0], TYPE))
        .withMessageContaining("WriteTimestamp");
  }

  private static <T> List<T> inParallel(int threads, IntFunction<Callable<T>> work)
      throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      List<T> results = new ArrayList<>();
      for (Future<T> done : pool.invokeAll(IntStream.range(0, threads).mapToObj(work).toList())) {
        results.add(done.get());
      }
      return results;
    } finally {
      pool.shutdown();
    }
  }
}
