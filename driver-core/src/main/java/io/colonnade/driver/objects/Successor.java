package io.colonnade.driver.objects;

import io.colonnade.driver.Statement;
import io.colonnade.driver.objects.Version.State;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What takes the place of an object's current manifest. */
sealed interface Successor {
  /** The conditional writes that replace exactly this manifest, or none if there is no work. */
  List<Statement> replacing(Store store, @Nullable Manifest current);

  /** Whether an earlier try took effect after all, given the manifest as read serially since. */
  boolean tookEffect(@Nullable Manifest current);

  /** Whether {@link #tookEffect} would have seen a try at replacing {@code tried}. */
  default boolean leavesTrace(@Nullable Manifest tried, @Nullable Manifest current) {
    return Manifest.recordsAllSince(tried, current);
  }

  /** A delete. */
  record Nothing() implements Successor {
    @Override
    public List<Statement> replacing(Store store, @Nullable Manifest current) {
      return current == null ? List.of() : List.of(store.manifests().delete(current));
    }

    @Override
    public boolean tookEffect(@Nullable Manifest current) {
      return current == null;
    }
  }

  /** An object whose content is in its manifest. */
  record Small(Manifest manifest, Chunk content) implements Successor {
    @Override
    public List<Statement> replacing(Store store, @Nullable Manifest current) {
      return List.of(store.manifests().replace(current, manifest, content, store.ttlSeconds()));
    }

    @Override
    public boolean tookEffect(@Nullable Manifest current) {
      return current != null && current.isOrFollows(manifest.version());
    }
  }

  /** An object whose chunks have all been written. */
  record Chunked(Manifest manifest, Lease lease) implements Successor {
    @Override
    public List<Statement> replacing(Store store, @Nullable Manifest current) {
      ManifestTable table = store.manifests();
      return List.of(
          table.replace(current, manifest, null, store.ttlSeconds()),
          table.advance(lease.version(), State.UPLOADING, State.PUBLISHED),
          table.hold(manifest.info().name(), manifest.version(), store.chunkLifeSeconds()));
    }

    @Override
    public boolean tookEffect(@Nullable Manifest current) {
      State state = lease.state();
      if (state == null || state == State.ABANDONED) {
        throw lease.lost();
      }
      return state == State.PUBLISHED;
    }

    @Override
    public boolean leavesTrace(@Nullable Manifest tried, @Nullable Manifest current) {
      return true;
    }
  }
}
