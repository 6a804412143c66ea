package io.colonnade.node.internal.repair;

import static io.colonnade.node.internal.env.Codec.Nothing.NOTHING;

import io.colonnade.node.internal.cluster.ClusterMetadata;
import io.colonnade.node.internal.cluster.Member;
import io.colonnade.node.internal.cluster.Replicas;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.node.internal.repair.RepairVerbs.SnapshotOrder;
import io.colonnade.node.internal.replica.Answer;
import io.colonnade.node.internal.schema.Keyspace;
import io.colonnade.protocol.error.CqlException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;

/**
 * Takes snapshots. Each live node stores a checkpoint of its own store, in {@code NAME/HOST_ID}.
 */
final class Snapshots {
  static final String STORE = "store";

  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,99}");

  private final Parts node;
  private final Path folder;

  Snapshots(Parts node, Path folder) {
    this.node = node;
    this.folder = folder;
  }

  void register() {
    node.messaging()
        .handle(
            RepairVerbs.SNAPSHOT,
            (order, exchange) ->
                Steps.report(
                    Steps.on(node.env().background(), exchange.loop(), () -> store(order)),
                    Callback.of(exchange::reply, error -> exchange.fail(Answer.toFailure(error)))));
  }

  static void checkName(String name) {
    if (!NAME.matcher(name).matches()) {
      throw CqlException.invalid(
          "A snapshot's name is up to 100 letters, digits, dots, hyphens and underscores, and begins with a letter or digit.");
    }
  }

  CompletableFuture<?> take(String name) {
    Calls calls = new Calls(node, false);
    List<Member> live = calls.planned().members().stream().filter(node.cluster()::isAlive).toList();
    requireMajorities(calls.planned(), live);
    SnapshotOrder order =
        new SnapshotOrder(name, node.env().newId(), live.stream().map(Member::hostId).toList());
    return Steps.all(live, member -> calls.ask(member, RepairVerbs.SNAPSHOT, order));
  }

  /** With a majority of every range, the snapshot has every write that a quorum acknowledged. */
  private static void requireMajorities(ClusterMetadata metadata, List<Member> live) {
    for (Keyspace keyspace : metadata.schema().keyspaces()) {
      for (Replicas replicas : metadata.placement(keyspace.name()).ranges()) {
        List<Member> members = replicas.current().members();
        long up =
            live.stream().filter(member -> replicas.current().contains(member.hostId())).count();
        if (!members.isEmpty() && up <= members.size() / 2) {
          throw new RepairException(
              "A snapshot needs a majority of the replicas of every range, but a range of keyspace "
                  + keyspace.name()
                  + " has "
                  + up
                  + " of "
                  + members.size()
                  + " up.");
        }
      }
    }
  }

  private Nothing store(SnapshotOrder order) {
    checkName(order.name());
    UUID self = node.cluster().selfId();
    Path part = folder.resolve(order.name()).resolve(self.toString());
    try {
      if (Files.exists(part)) {
        if (Files.exists(part.resolve(Manifest.FILE))
            && Manifest.read(part).order().equals(order)) {
          return NOTHING; // The request arrived twice.
        }
        throw new RepairException(part + " exists already. Choose another name, or delete it.");
      }
      ClusterMetadata before = node.cluster().metadata();
      Files.createDirectories(part);
      node.store().checkpoint(part.resolve(STORE));
      ClusterMetadata after = node.cluster().metadata();
      if (after.topologyEpoch() != before.topologyEpoch()) {
        throw new RepairException(
            "The cluster's ranges have moved meanwhile. Take another snapshot.");
      }
      Manifest.of(order, self, after).write(part);
      return NOTHING;
    } catch (IOException e) {
      throw new RepairException("Cannot write " + part + ": " + e);
    }
  }
}
