package io.colonnade.node.internal.storage;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import io.colonnade.node.internal.storage.FiledValues.Found;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gives back the space of replaced and deleted values, on a thread of its own. It counts the live
 * bytes of each file afresh from the pointers, so it keeps no state that a crash could spoil. Then
 * it empties the emptiest files, until all hold no more than twice what is live, and some slack.
 */
final class ValueCollector implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ValueCollector.class);
  private static final int SLACK_FILES = 4;

  /** Writes of large values wait while this much is moved. */
  private static final int MOVE_BYTES = 2 << 20;

  private final RocksStore store;
  private final ValueFiles files;
  private final FiledValues values;
  private final Pins pins;
  private final long fileBytes;
  private final AtomicLong freedBytes = new AtomicLong();
  private final AtomicBoolean queued = new AtomicBoolean();
  private final AtomicBoolean thorough = new AtomicBoolean();
  private final ScheduledThreadPoolExecutor thread =
      new ScheduledThreadPoolExecutor(
          1,
          new ThreadFactoryBuilder().setNameFormat("colonnade-values").setDaemon(true).build(),
          new ThreadPoolExecutor.DiscardPolicy());

  /** A round reads every pointer, so the more there are, the more must have been freed. */
  private volatile long dueAtBytes;

  /** Whether anything has been freed since the last thorough round. */
  private final AtomicBoolean untidy = new AtomicBoolean(true);

  private boolean waitsForReaders;

  ValueCollector(
      RocksStore store, ValueFiles files, FiledValues values, Pins pins, long fileBytes) {
    this.store = store;
    this.files = files;
    this.values = values;
    this.pins = pins;
    this.fileBytes = fileBytes;
    dueAtBytes = fileBytes;
    thread.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
  }

  void onFreed(long bytes) {
    if (bytes > 0) {
      untidy.set(true);
      if (freedBytes.addAndGet(bytes) >= dueAtBytes) {
        start();
      }
    }
  }

  /** Begins a round that allows no slack, if anything has been freed. */
  void reclaim() {
    if (untidy.getAndSet(false)) {
      thorough.set(true);
      start();
    }
  }

  void start() {
    if (!files.isEmpty() && !queued.getAndSet(true)) {
      thread.execute(logged(this::collect));
    }
  }

  synchronized void whileNoneIsRetired(Runnable work) {
    work.run();
  }

  @Override
  public void close() {
    thread.shutdown();
    Uninterruptibles.awaitTerminationUninterruptibly(thread);
  }

  private void collect() {
    queued.set(false);
    freedBytes.set(0);
    boolean noSlack = thorough.getAndSet(false);
    Map<Long, Long> sizes = values.sealedFiles(noSlack);
    Map<Long, Long> live = new HashMap<>();
    sizes.keySet().forEach(file -> live.put(file, 0L));
    forEachPointer((key, at) -> live.computeIfPresent(at.file(), (file, n) -> n + at.length()));
    dueAtBytes = Math.max(fileBytes, sum(live) / 4);
    Set<Long> chosen = choose(sizes, live, noSlack ? 0 : SLACK_FILES * fileBytes);
    // These go first, since moving the others needs room on the disk.
    Set<Long> empty = new HashSet<>(chosen);
    empty.removeIf(file -> requireNonNull(live.get(file)) > 0);
    retire(empty);
    chosen.removeAll(empty);
    if (!chosen.isEmpty()) {
      moveOutOf(chosen);
      retire(chosen);
    }
  }

  private static Set<Long> choose(Map<Long, Long> sizes, Map<Long, Long> live, long slack) {
    List<Long> emptiestFirst = new ArrayList<>(sizes.keySet());
    emptiestFirst.sort(
        Comparator.comparingDouble(
            file -> requireNonNull(live.get(file)) / (1.0 + requireNonNull(sizes.get(file)))));
    long excess = sum(sizes) - 2 * sum(live) - slack;
    Set<Long> chosen = new HashSet<>();
    for (long file : emptiestFirst) {
      long liveBytes = requireNonNull(live.get(file));
      if (liveBytes > 0 && excess <= 0) {
        break;
      }
      chosen.add(file);
      excess -= requireNonNull(sizes.get(file)) - liveBytes;
    }
    return chosen;
  }

  /** A file with a value that cannot be read is taken out of the set, and stays as it is. */
  private void moveOutOf(Set<Long> chosen) {
    List<Found> found = new ArrayList<>();
    forEachPointer(
        (key, pointer) -> {
          if (!chosen.contains(pointer.file())) {
            return;
          }
          try {
            found.add(new Found(key, pointer, files.read(pointer)));
          } catch (StorageException e) {
            LOG.warn("A file of large values is kept. {}", e.getMessage());
            chosen.remove(pointer.file());
          }
          if (found.stream().mapToLong(each -> each.pointer().length()).sum() >= MOVE_BYTES) {
            values.move(found);
            found.clear();
          }
        });
    values.move(found);
  }

  private void forEachPointer(BiConsumer<byte[], ValuePointer> action) {
    try (Cursor cursor = store.cursor(Space.FILED)) {
      for (boolean found = cursor.seek(new byte[0]); found; found = cursor.next()) {
        if (thread.isShutdown()) {
          throw new StorageException(StorageException.Kind.IO, "The store is closed.", null);
        }
        action.accept(cursor.key(), ValuePointer.decode(cursor.value()));
      }
    }
  }

  private synchronized void retire(Set<Long> unused) {
    if (unused.isEmpty()) {
      return;
    }
    // A write that failed may be in the log all the same. While it is, this one fails too.
    store.write(new Batch().delete(Space.FILED, new byte[0]));
    unused.forEach(files::forget);
    pins.retire(unused);
    if (!waitsForReaders) {
      deleteRetired();
    }
  }

  private void deleteRetired() {
    waitsForReaders = false;
    if (!pins.release(files::delete)) {
      waitsForReaders = true;
      var unused = thread.schedule(logged(this::deleteRetired), 1, SECONDS);
    }
  }

  private Runnable logged(Runnable work) {
    return () -> {
      try {
        work.run();
      } catch (RuntimeException e) {
        untidy.set(true);
        if (!thread.isShutdown()) {
          LOG.warn("The files of large values could not be tidied.", e);
        }
      }
    };
  }

  private static long sum(Map<Long, Long> bytesByFile) {
    return bytesByFile.values().stream().mapToLong(Long::longValue).sum();
  }
}
