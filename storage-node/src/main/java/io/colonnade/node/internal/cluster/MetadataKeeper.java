package io.colonnade.node.internal.cluster;

import static io.colonnade.node.internal.storage.Space.CLUSTER;

import io.colonnade.node.internal.cluster.Cluster.MetadataListener;
import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.node.internal.env.Cancellable;
import io.colonnade.node.internal.env.Environment;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.storage.Batch;
import io.colonnade.node.internal.storage.StorageException;
import io.colonnade.node.internal.storage.Store;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * This node's identity and its copy of the metadata.
 *
 * <p>Metadata is published only once it is on disk. So a node never falls back to an epoch before
 * one that it has acted on, and it can serve after a restart with no help from Raft.
 */
final class MetadataKeeper {
  private static final Logger LOG = LoggerFactory.getLogger(MetadataKeeper.class);
  private static final Duration RETRY_DELAY = Duration.ofSeconds(1);
  private static final int IDENTITY_FORMAT = 1;
  private static final byte[] IDENTITY = {'i'};
  private static final byte[] METADATA = {'m'};

  private final Store store;
  private final Loop metadataLoop;
  private final Loop firstLoop;
  private final UUID selfId;
  private final List<MetadataListener> listeners = new CopyOnWriteArrayList<>();
  private volatile ClusterMetadata published;

  // Confined to the metadata loop.
  private ClusterMetadata decided;
  private boolean saveScheduled;

  /** Reads the store, and so may wait for the disk. */
  MetadataKeeper(Environment env, Store store) {
    this.store = store;
    metadataLoop = env.metadataLoop();
    firstLoop = env.loops().get(0);
    byte[] identity = store.get(CLUSTER, IDENTITY);
    selfId = identity == null ? env.newId() : readIdentity(identity);
    byte[] stored = store.get(CLUSTER, METADATA);
    decided = stored == null ? ClusterMetadata.NONE : ClusterMetadata.CODEC.fromBytes(stored);
    published = decided;
  }

  private static UUID readIdentity(byte[] identity) {
    BinaryReader in = new BinaryReader(identity);
    in.readVersion("the node's identity", IDENTITY_FORMAT);
    return in.readUuid();
  }

  UUID selfId() {
    return selfId;
  }

  /** Safe to call from any thread. */
  ClusterMetadata current() {
    return published;
  }

  /** Safe to call from any thread. */
  Cancellable addListener(MetadataListener listener) {
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  /** The newest metadata known, stored or not. Only for the metadata loop. */
  ClusterMetadata decided() {
    return decided;
  }

  /** Takes committed metadata, unless it is old news. Only for the metadata loop. */
  void adopt(ClusterMetadata metadata) {
    if (metadata.epoch() > decided.epoch()) {
      decided = metadata;
      if (!saveScheduled) {
        saveScheduled = true;
        metadataLoop.execute(this::save);
      }
    }
  }

  private void save() {
    ClusterMetadata before = published;
    ClusterMetadata after = decided;
    byte[] identity = new BinaryWriter().writeByte(IDENTITY_FORMAT).writeUuid(selfId).toByteArray();
    try {
      store.write(
          new Batch()
              .put(CLUSTER, IDENTITY, identity)
              .put(CLUSTER, METADATA, ClusterMetadata.CODEC.toBytes(after)));
    } catch (StorageException e) {
      LOG.warn("Cannot store the metadata of epoch {}: {}", after.epoch(), e.getMessage());
      metadataLoop.schedule(RETRY_DELAY, this::save);
      return;
    }
    saveScheduled = false;
    published = after;
    firstLoop.execute(() -> announce(before, after));
  }

  private void announce(ClusterMetadata before, ClusterMetadata after) {
    for (MetadataListener listener : listeners) {
      try {
        listener.onChange(before, after);
      } catch (RuntimeException e) {
        LOG.error("A listener failed on the metadata of epoch {}", after.epoch(), e);
      }
    }
  }
}
