package io.colonnade.node.internal.storage;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.collect.Lists;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import io.colonnade.node.internal.storage.FiledValues.Found;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

  /** Bounds the keys that are held in memory. */
  private static final int FILES_PER_PASS = 32;

  private static final long RETRY_SECONDS = 10;

  private record Held(byte[] key, ValuePointer pointer) {}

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

  /** Begins a round that allows only a quarter more than is live, if anything has been freed. */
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
    boolean tight = thorough.getAndSet(false);
    try {
      collect(tight);
    } catch (StorageException e) {
      thorough.compareAndSet(false, tight);
      var unused = thread.schedule(this::start, RETRY_SECONDS, SECONDS);
      throw e;
    }
  }

  private void collect(boolean tight) {
    Map<Long, Long> sizes = values.sealedFiles(tight);
    Map<Long, Long> live = new HashMap<>();
    sizes.keySet().forEach(file -> live.put(file, 0L));
    forEachPointer((key, at) -> live.computeIfPresent(at.file(), (file, n) -> n + at.length()));
    long liveBytes = sum(live);
    dueAtBytes = Math.max(fileBytes, liveBytes / 4);
    long allowed = tight ? liveBytes / 4 : liveBytes + SLACK_FILES * fileBytes;
    List<Long> chosen = choose(sizes, live, sum(sizes) - liveBytes - allowed);
    retire(chosen.stream().filter(file -> requireNonNull(live.get(file)) == 0).toList());
    chosen.removeIf(file -> requireNonNull(live.get(file)) == 0);
    for (List<Long> group : Lists.partition(chosen, FILES_PER_PASS)) {
      Map<Long, List<Held>> heldByFile = new LinkedHashMap<>();
      group.forEach(file -> heldByFile.put(file, new ArrayList<>()));
      forEachPointer(
          (key, pointer) -> {
            List<Held> held = heldByFile.get(pointer.file());
            if (held != null) {
              held.add(new Held(key, pointer));
            }
          });
      heldByFile.forEach(this::empty);
    }
  }

  /** The files with nothing live, and then the emptiest, until they hold so many dead bytes. */
  private static List<Long> choose(Map<Long, Long> sizes, Map<Long, Long> live, long deadBytes) {
    List<Long> emptiestFirst = new ArrayList<>(sizes.keySet());
    emptiestFirst.sort(
        Comparator.comparingDouble(
            file -> requireNonNull(live.get(file)) / (1.0 + requireNonNull(sizes.get(file)))));
    List<Long> chosen = new ArrayList<>();
    long wanted = deadBytes;
    for (long file : emptiestFirst) {
      long liveBytes = requireNonNull(live.get(file));
      if (liveBytes > 0 && wanted <= 0) {
        break;
      }
      chosen.add(file);
      wanted -= requireNonNull(sizes.get(file)) - liveBytes;
    }
    return chosen;
  }

  /**
   * One file at a time is copied and deleted, so that may use the disk's reserve: it is how a full
   * disk gets its space back. A file with a value that cannot be read stays as it is.
   */
  private void empty(long file, List<Held> held) {
    boolean mayUseReserve = pins.release(files::delete);
    List<Found> found = new ArrayList<>();
    long bytes = 0;
    for (Held each : held) {
      requireOpen();
      try {
        found.add(new Found(each.key, each.pointer, files.read(each.pointer)));
      } catch (StorageException e) {
        LOG.warn("A file of large values is kept. {}", e.getMessage());
        return;
      }
      bytes += each.pointer.length();
      if (bytes >= MOVE_BYTES) {
        values.move(found, mayUseReserve);
        found.clear();
        bytes = 0;
      }
    }
    values.move(found, mayUseReserve);
    retire(List.of(file));
  }

  private void requireOpen() {
    if (thread.isShutdown()) {
      throw new StorageException(StorageException.Kind.IO, "The store is closed.", null);
    }
  }

  private void forEachPointer(BiConsumer<byte[], ValuePointer> action) {
    try (Cursor cursor = store.cursor(Space.FILED)) {
      for (boolean found = cursor.seek(new byte[0]); found; found = cursor.next()) {
        requireOpen();
        action.accept(cursor.key(), ValuePointer.decode(cursor.value()));
      }
    }
  }

  private synchronized void retire(List<Long> unused) {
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
