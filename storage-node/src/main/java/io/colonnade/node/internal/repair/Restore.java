package io.colonnade.node.internal.repair;

import static io.colonnade.node.internal.env.Codec.Nothing.NOTHING;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.node.internal.repair.RepairVerbs.SnapshotOrder;
import io.colonnade.node.internal.replica.layout.Entries;
import io.colonnade.node.internal.schema.Schema;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.node.internal.storage.Store;
import io.colonnade.node.internal.storage.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Loads a snapshot into this cluster, whatever its size. Every part is read, and its entries merged
 * into their present replicas with their own timestamps, so a restore that failed can be run again.
 */
final class Restore {
  private static final long MEMORY_BYTES = 32 << 20;

  private record Part(Path folder, Manifest manifest) {}

  private record Piece(Table stored, KeyRange range) {}

  private final Parts node;
  private final Job job;
  private final Path scratch;
  private volatile @Nullable Store open;

  /** Opening a store changes its files, so each part is opened as a copy in {@code scratch}. */
  Restore(Parts node, Job job, Path scratch) {
    this.node = node;
    this.job = job;
    this.scratch = scratch;
  }

  CompletableFuture<?> from(Path folder) {
    return node.inBackground(() -> readParts(folder))
        .thenCompose(parts -> createSchema(parts).thenCompose(unused -> loadAll(parts)));
  }

  private CompletableFuture<?> createSchema(List<Part> parts) {
    Schema newest =
        parts.stream()
            .map(part -> part.manifest.schema())
            .max(Comparator.comparingLong(Schema::epoch))
            .orElseThrow();
    return Steps.each(
        newest.keyspaces(), keyspace -> Steps.each(keyspace.recreate(), node::propose));
  }

  private CompletableFuture<?> loadAll(List<Part> parts) {
    Calls calls = new Calls(node, false);
    return Steps.each(
        parts,
        part ->
            node.inBackground(() -> openCopy(part.folder.resolve(Snapshots.STORE)))
                .thenCompose(
                    store -> {
                      CompletableFuture<?> loaded =
                          load(calls, store, part, (double) parts.indexOf(part), parts.size());
                      return loaded
                          .handle((unused, failure) -> store)
                          .thenCompose(unused -> node.inBackground(() -> discard(store)))
                          .thenCompose(unused -> loaded);
                    }));
  }

  private CompletableFuture<?> load(
      Calls calls, Store store, Part part, double partsDone, int parts) {
    List<Piece> pieces = new ArrayList<>();
    for (Table stored : part.manifest.schema().tables()) {
      Ranges.joined(stored, part.manifest.ranges().getOrDefault(stored.keyspace(), List.of()))
          .forEach(range -> pieces.add(new Piece(stored, range)));
    }
    int[] done = {0};
    return Steps.each(
        pieces,
        piece ->
            Steps.through(piece.range, left -> loadSome(calls, store, piece.stored, left))
                .thenRun(
                    () ->
                        job.setProgress((partsDone + (double) ++done[0] / pieces.size()) / parts)));
  }

  private CompletableFuture<Partial<List<Partition>>> loadSome(
      Calls calls, Store store, Table stored, KeyRange range) {
    Table table = calls.planned().schema().table(stored.keyspace(), stored.name());
    if (table == null || !table.id().equals(stored.id())) {
      // It was dropped while the snapshot was being taken.
      return CompletableFuture.completedFuture(new Partial<>(List.of(), null));
    }
    return node.inBackground(
            () ->
                Updates.read(
                    store, range, (key, value) -> Entries.toUpdate(stored, store, key, value)))
        .thenCompose(
            found -> {
              job.addBytes(Updates.weight(found.value()));
              return calls
                  .askReplicas(table, found.value(), RepairVerbs.MERGE)
                  .thenApply(unused -> found);
            });
  }

  private static List<Part> readParts(Path folder) {
    List<Part> parts = new ArrayList<>();
    try (Stream<Path> children = Files.list(folder)) {
      for (Path child : children.sorted().toList()) {
        if (Files.exists(child.resolve(Manifest.FILE))) {
          parts.add(new Part(child, Manifest.read(child)));
        }
      }
    } catch (IOException e) {
      throw new RepairException("Cannot read the snapshot in " + folder + ": " + e);
    }
    if (parts.isEmpty()) {
      throw new RepairException(
          folder
              + " holds no snapshot. It should have one folder for each node, named by its host id.");
    }
    SnapshotOrder order = parts.get(0).manifest.order();
    if (parts.stream().anyMatch(part -> !part.manifest.order().equals(order))) {
      throw new RepairException(folder + " holds parts of different snapshots.");
    }
    List<UUID> missing = new ArrayList<>(order.hosts());
    parts.forEach(part -> missing.remove(part.manifest.host()));
    if (!missing.isEmpty()) {
      throw new RepairException(folder + " lacks the parts of these nodes: " + missing);
    }
    return parts;
  }

  private Store openCopy(Path original) {
    deleteScratch();
    try (Stream<Path> files = Files.list(original)) {
      Files.createDirectories(scratch);
      for (Path file : files.toList()) {
        Files.copy(file, scratch.resolve(file.getFileName()));
      }
    } catch (IOException e) {
      throw new RepairException("Cannot copy " + original + " to " + scratch + ": " + e);
    }
    Store store = Stores.openScratch(scratch, MEMORY_BYTES);
    open = store;
    return store;
  }

  private Nothing discard(Store store) {
    store.close();
    deleteScratch();
    return NOTHING;
  }

  /** Releases the part that is being read, when the node stops in the middle of a restore. */
  void close() {
    Store store = open;
    if (store != null) {
      discard(store);
    }
  }

  private void deleteScratch() {
    try {
      if (Files.exists(scratch)) {
        MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    } catch (IOException e) {
      throw new RepairException("Cannot delete " + scratch + ": " + e);
    }
  }
}
