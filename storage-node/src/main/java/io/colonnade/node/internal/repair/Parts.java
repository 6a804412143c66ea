package io.colonnade.node.internal.repair;

import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.cluster.Member;
import io.colonnade.node.internal.cluster.MetadataChange;
import io.colonnade.node.internal.env.Environment;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.messaging.Messaging;
import io.colonnade.node.internal.replica.Replica;
import io.colonnade.node.internal.schema.SchemaChange;
import io.colonnade.node.internal.storage.Store;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** The layers of this node that jobs work with. */
record Parts(
    Environment env,
    Cluster cluster,
    Messaging messaging,
    Replica replica,
    OlderWrites olderWrites) {
  /** The loop that drives jobs. */
  Loop loop() {
    return env.loops().get(0);
  }

  Store store() {
    return replica.store();
  }

  boolean isSelf(Member member) {
    return member.hostId().equals(cluster.selfId());
  }

  boolean hasTable(long tableId) {
    return cluster.metadata().schema().tableByStorageId(tableId) != null;
  }

  <T> CompletableFuture<T> inBackground(Supplier<T> work) {
    return Steps.on(env.background(), loop(), work);
  }

  CompletableFuture<Boolean> propose(SchemaChange change) {
    return Steps.await(
        callback -> cluster.propose(loop(), new MetadataChange.AlterSchema(change), callback));
  }
}
