package io.colonnade.driver.objects;

import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.Keyspace;
import io.colonnade.driver.Option;
import io.colonnade.driver.Page;
import io.colonnade.driver.Result;
import io.colonnade.driver.Row;
import io.colonnade.driver.Session;
import io.colonnade.driver.Ttl;
import io.colonnade.driver.internal.lane.RowPage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Named objects of any size. A put replaces an object atomically: a reader gets the old one whole,
 * the new one whole, or an error. It is immutable and thread-safe.
 *
 * <p>Puts and deletes are conditional writes, so they need a quorum and refuse a {@code
 * WriteTimestamp}. A {@link Ttl} makes objects expire. The space of replaced, deleted and expired
 * objects and of failed uploads is reclaimed in the background, after a grace period.
 */
public final class ObjectStore {
  private static final int MAX_NAME_CHARS = 1024;
  private static final int DEFAULT_GRACE_SECONDS = 60 * 60;

  private final Store store;

  private ObjectStore(Store store) {
    this.store = store;
  }

  /** The same as {@link Keyspace#objectStore}. */
  public static ObjectStore of(Keyspace keyspace, String name) {
    return new ObjectStore(
        new Store(
            keyspace + "." + name,
            keyspace.session(),
            new ManifestTable(keyspace, name),
            new ChunkTable(keyspace, name),
            DEFAULT_GRACE_SECONDS));
  }

  /**
   * Creates the store's two tables, {@code name} and {@code name_chunks}, in a keyspace that
   * exists.
   */
  public ObjectStore createIfAbsent() {
    store.chunks().createIfAbsent();
    store.session().execute(store.manifests().create());
    new Reclaimer(store).patrol();
    return this;
  }

  /** A cheap view whose calls use these options. */
  public ObjectStore with(Option... overrides) {
    return view(store.session().with(overrides), store.graceSeconds());
  }

  /**
   * A view with another grace period than the default hour. It is how long a version that this view
   * replaces stays readable, and how long this view's uploads may stall.
   *
   * @param period rounded up to whole seconds
   */
  public ObjectStore withGracePeriod(Duration period) {
    if (period.isNegative() || period.isZero()) {
      throw new IllegalArgumentException("A grace period must be positive, but is " + period + ".");
    }
    return view(store.session(), Ttl.of(period).seconds());
  }

  /** As {@link #put(String, InputStream, PutOptions)}. */
  public ObjectInfo put(String name, byte[] content, String contentType) {
    return put(name, new ByteArrayInputStream(content), contentType);
  }

  /** As {@link #put(String, InputStream, PutOptions)}. */
  public ObjectInfo put(String name, InputStream content, String contentType) {
    return put(name, content, PutOptions.of(contentType));
  }

  /**
   * Stores all that is left in the stream, holding about 2 MiB of it at a time. The stream is not
   * closed. After a failure the earlier object is still there, unless the exception says that the
   * write {@linkplain ColonnadeException#mayHaveBeenApplied may have been applied}.
   *
   * @param name any text of 1 to 1,024 characters
   * @throws ConditionFailedException if the options have a condition that does not hold
   * @throws UncheckedIOException if the stream fails
   */
  public ObjectInfo put(String name, InputStream content, PutOptions options) {
    Replacement replacement = beginWrite(name, options.condition);
    Upload upload = new Upload(store, name, options);
    try {
      byte[] head = content.readNBytes(Upload.MAX_SMALL_BYTES + 1);
      if (head.length > Upload.MAX_SMALL_BYTES) {
        return putChunked(name, replacement, upload, head, content);
      }
      Successor.Small small = upload.small(head);
      reclaimLater(replacement.commit(small));
      return small.manifest().info();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private ObjectInfo putChunked(
      String name, Replacement replacement, Upload upload, byte[] head, InputStream rest)
      throws IOException {
    Reclaimer reclaimer = new Reclaimer(store);
    Successor.Chunked chunked;
    try {
      chunked = upload.chunked(head, rest);
      reclaimLater(replacement.commit(chunked));
    } catch (IOException | RuntimeException e) {
      reclaimer.visitAfter(store.graceSeconds(), name);
      throw e;
    }
    if (store.ttlSeconds() > 0) {
      reclaimer.visitAfter(store.chunkLifeSeconds(), name);
    }
    reclaimer.patrolNowAndThen();
    return chunked.manifest().info();
  }

  /** Finds an object with one request, which also brings the content if it is 128 KiB or less. */
  public Optional<StoredObject> get(String name) {
    return store.engine().block(() -> getAsync(name));
  }

  /**
   * As {@link #get}. Reading a larger object's stream blocks, so do that on a thread of your own.
   */
  public CompletableFuture<Optional<StoredObject>> getAsync(String name) {
    return store
        .session()
        .executeAsync(store.manifests().selectWithContent(checked(name)))
        .thenApply(result -> onlyRow(result).map(this::storedObject));
  }

  /** Describes an object, and fetches none of its content. */
  public Optional<ObjectInfo> info(String name) {
    return store.engine().block(() -> infoAsync(name));
  }

  /** As {@link #info}. */
  public CompletableFuture<Optional<ObjectInfo>> infoAsync(String name) {
    return store
        .session()
        .executeAsync(store.manifests().select(checked(name)))
        .thenApply(result -> onlyRow(result).map(ObjectStore::infoIn));
  }

  /**
   * Every object, in an order that is stable but not alphabetical, fetched as the stream is read.
   */
  public Stream<ObjectInfo> list() {
    return store.session().execute(store.manifests().selectAll()).stream().map(ObjectStore::infoIn);
  }

  /**
   * One page of {@link #list()}.
   *
   * @param cursor the {@link Page#next} of the page before, or null for the first
   */
  public Page<ObjectInfo> page(int size, @Nullable String cursor) {
    return store
        .session()
        .page(store.manifests().selectAll(), size, cursor)
        .map(ObjectStore::infoIn);
  }

  /** Deletes an object, and returns whether there was one. */
  public boolean delete(String name) {
    return delete(name, Condition.NONE);
  }

  private boolean delete(String name, Condition condition) {
    Manifest deleted = beginWrite(name, condition).commit(new Successor.Nothing());
    reclaimLater(deleted);
    return deleted != null;
  }

  /**
   * Deletes an object that has this {@link ObjectInfo#etag}.
   *
   * @throws ConditionFailedException if it has another, or there is none
   */
  public void deleteIfMatch(String name, String etag) {
    delete(name, Condition.matches(etag));
  }

  /**
   * Reclaims now all the space whose grace period is over. It reads every manifest, and is safe
   * beside readers, writers and other sweeps.
   *
   * @return the number of versions whose chunks it deleted
   */
  public long sweep() {
    return new Reclaimer(store).sweep();
  }

  private Replacement beginWrite(String name, Condition condition) {
    if (store.options().timestamp() != null) {
      throw new IllegalArgumentException(
          "Writes to %s are conditional, and so cannot have a WriteTimestamp. Use a view without one."
              .formatted(store.name()));
    }
    return Replacement.begin(store, checked(name), condition);
  }

  private void reclaimLater(@Nullable Manifest replaced) {
    if (replaced != null && replaced.isChunked()) {
      new Reclaimer(store).visitAfter(store.graceSeconds(), replaced.info().name());
    }
  }

  private StoredObject storedObject(Row row) {
    Manifest manifest = ManifestTable.manifest(row);
    if (manifest.isChunked()) {
      return new StoredObject(store, manifest, null);
    }
    RowPage page = ((RowPage.Position) row).page();
    Chunk content = Chunk.checked(page, manifest.version(), 0, manifest.info().size());
    if (content == null) {
      throw new ColonnadeException(
          "An object in " + store.name() + " is damaged: its content does not match its checksum.");
    }
    return new StoredObject(store, manifest, content);
  }

  private ObjectStore view(Session session, int graceSeconds) {
    return new ObjectStore(
        new Store(store.name(), session, store.manifests(), store.chunks(), graceSeconds));
  }

  private static Optional<Row> onlyRow(Result result) {
    return result.currentPage().stream().findFirst();
  }

  private static ObjectInfo infoIn(Row row) {
    return ManifestTable.manifest(row).info();
  }

  private static String checked(String name) {
    if (name.isEmpty() || name.length() > MAX_NAME_CHARS) {
      throw new IllegalArgumentException(
          "An object's name has 1 to %s characters, but this has %s."
              .formatted(MAX_NAME_CHARS, name.length()));
    }
    return name;
  }
}
