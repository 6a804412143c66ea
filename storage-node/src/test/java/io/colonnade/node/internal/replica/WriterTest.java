package io.colonnade.node.internal.replica;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.reflect.Reflection;
import io.colonnade.node.internal.replica.layout.Keys;
import io.colonnade.node.internal.replica.writer.CommitCounters;
import io.colonnade.node.internal.replica.writer.ReadAhead;
import io.colonnade.node.internal.replica.writer.Writer;
import io.colonnade.node.internal.storage.Batch;
import io.colonnade.node.internal.storage.Cursor;
import io.colonnade.node.internal.storage.MemoryStore;
import io.colonnade.node.internal.storage.Space;
import io.colonnade.node.internal.storage.Store;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorCode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.Random;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WriterTest {
  private static final byte[] KEY = Arrays.copyOf(Keys.at(7, -5), 17);

  private final MemoryStore store = new MemoryStore();
  private final Desk desk = new Desk(store);

  private final Writer.Task<Integer> increment =
      transaction -> {
        byte[] value = transaction.get(Space.DATA, KEY);
        int next = value == null ? 1 : value[0] + 1;
        transaction.put(Space.DATA, KEY, new byte[] {(byte) next});
        return next;
      };

  @Test
  void queuedTasksSeeEachOtherAndShareOneCommitThatSurvivesLossOfPower() {
    List<String> touched = new ArrayList<>();
    desk.writer.addListener((table, token) -> touched.add(table + "/" + token));
    var outcomes = Stream.generate(() -> desk.submit(0, increment)).limit(3).toList();

    assertThat(outcomes.stream().map(desk::await)).containsExactly(1, 2, 3);
    store.crash();

    assertThat(store.get(Space.DATA, KEY)).containsExactly(3);
    assertThat(touched).containsExactly("7/-5");
  }

  @Test
  void aTaskThatThrowsLeavesNoTraceAndHarmsNoOther() {
    desk.submit(0, increment);
    CompletableFuture<Integer> broken =
        desk.submit(
            0,
            transaction -> {
              increment.run(transaction);
              transaction.put(Space.BACKLOG, KEY, KEY);
              throw CqlException.invalid("no");
            });

    assertThat(desk.run(increment)).isEqualTo(2);
    assertThatThrownBy(broken::join).hasRootCauseMessage("no");
    assertThat(store.get(Space.BACKLOG, KEY)).isNull();
  }

  @Test
  void aFailedCommitFailsEvenTheTasksThatOnlyReadFromIt() {
    store.setFull(true);
    desk.submit(0, increment);
    assertThatThrownBy(() -> desk.run(transaction -> transaction.get(Space.DATA, KEY)))
        .hasRootCauseMessage("The disk is full.");

    store.setFull(false);
    assertThat(desk.run(increment)).isEqualTo(1);
  }

  @Test
  void aFullQueueRefusesAndRecoversButOneTaskMayExceedIt() {
    var huge = desk.submit(2 << 20, increment);
    var refused = desk.submit(1, increment);

    assertThat(desk.await(huge)).isEqualTo(1);
    assertThatThrownBy(refused::join)
        .cause()
        .isInstanceOfSatisfying(
            CqlException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.OVERLOADED));
    assertThat(desk.run(increment)).isEqualTo(2);
    assertThat(desk.writer.queuedBytes()).isZero();
  }

  @Test
  void aReaderCanTellWhetherACommitTouchedItsToken() {
    CommitCounters counters = desk.writer.counters();
    int touched = counters.count(-5);
    int untouched = counters.count(-6);

    desk.run(increment);

    assertThat(counters.isUnchanged(-5, touched)).isFalse();
    assertThat(counters.isUnchanged(-5, counters.count(-5))).isTrue();
    assertThat(counters.isUnchanged(-6, untouched)).isTrue();
  }

  @Test
  void aValueReadAheadServesOnlyWhileNothingHasChangedIt() {
    MemoryStore other = new MemoryStore();
    other.write(new Batch().put(Space.DATA, KEY, new byte[] {10}));
    ReadAhead ten = new ReadAhead(desk.writer.counters(), other, -5, KEY);
    Writer.Task<Integer> incrementTen =
        transaction -> {
          transaction.offer(ten);
          return increment.run(transaction);
        };

    var first = desk.submit(0, incrementTen);
    var behindAPendingChange = desk.submit(0, incrementTen);

    assertThat(desk.await(first)).isEqualTo(11);
    assertThat(desk.await(behindAPendingChange)).isEqualTo(12);
    assertThat(desk.run(incrementTen)).as("after a commit").isEqualTo(13);
  }

  @Test
  void theStoreIsToldToFlushEachTimeManyEntriesHaveBeenReplaced() {
    AtomicInteger flushes = new AtomicInteger();
    Desk watched =
        new Desk(
            Reflection.newProxy(
                Store.class,
                (proxy, method, arguments) -> {
                  flushes.addAndGet(method.getName().equals("flushSoon") ? 1 : 0);
                  return method.invoke(store, arguments);
                }));
    List<Integer> flushesSoFar = new ArrayList<>();
    for (int commit = 0; commit < 4; commit++) {
      watched.run(
          transaction -> {
            IntStream.range(0, 60_000).forEach(entry -> transaction.bury());
            return increment.run(transaction);
          });
      flushesSoFar.add(flushes.get());
    }

    assertThat(flushesSoFar).containsExactly(0, 1, 1, 2);
  }

  @Test
  void aCursorWalksStoredAndPendingKeysAsOne() {
    Random random = new Random(1);
    NavigableSet<Byte> model = new TreeSet<>();
    for (int round = 0; round < 200; round++) {
      desk.run(
          transaction -> {
            for (int i = 0; i < 8; i++) {
              byte[] key = {(byte) random.nextInt(20)};
              if (model.add(key[0])) {
                transaction.put(Space.BACKLOG, key, key);
              } else {
                model.remove(key[0]);
                transaction.delete(Space.BACKLOG, key);
              }
            }
            try (Cursor cursor = transaction.cursor(Space.BACKLOG)) {
              wander(cursor, model, random);
            }
            return true;
          });
    }
  }

  private static void wander(Cursor cursor, NavigableSet<Byte> model, Random random) {
    Byte at = null;
    for (int step = 0; step < 30; step++) {
      boolean forwards = random.nextBoolean();
      byte[] target = {(byte) random.nextInt(20)};
      boolean found;
      if (at == null) {
        found = forwards ? cursor.seek(target) : cursor.seekBefore(target);
        at = forwards ? model.ceiling(target[0]) : model.lower(target[0]);
      } else {
        found = forwards ? cursor.next() : cursor.previous();
        at = forwards ? model.higher(at) : model.lower(at);
      }
      assertThat(found ? (Byte) cursor.key()[0] : null).isEqualTo(at);
      assertThat(found ? (Byte) cursor.value()[0] : null).isEqualTo(at);
    }
  }
}
