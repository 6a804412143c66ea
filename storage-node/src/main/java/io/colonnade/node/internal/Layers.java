package io.colonnade.node.internal;

import io.colonnade.node.internal.auth.Passwords;
import io.colonnade.node.internal.cluster.ClusterService;
import io.colonnade.node.internal.cluster.ClusterSettings;
import io.colonnade.node.internal.cluster.Membership;
import io.colonnade.node.internal.coordinator.Coordinator;
import io.colonnade.node.internal.coordinator.CoordinatorSettings;
import io.colonnade.node.internal.coordinator.Coordinators;
import io.colonnade.node.internal.cql.QueryProcessor;
import io.colonnade.node.internal.cql.admin.Administration;
import io.colonnade.node.internal.cql.ddl.DefinitionPlanner;
import io.colonnade.node.internal.cql.system.SystemTables;
import io.colonnade.node.internal.data.PartitionKey;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.node.internal.env.Environment;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.env.Network;
import io.colonnade.node.internal.repair.OlderWrites;
import io.colonnade.node.internal.repair.Repair;
import io.colonnade.node.internal.replica.Replica;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.node.internal.storage.Store;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A whole node below its client port: the same in a process as in the simulation. */
public final class Layers {
  /**
   * The settings that the layers above {@code cluster} take.
   *
   * @param antiEntropyPause the rest between two passes, or null for none
   * @param maxQueuedBytes the most that may wait to be written
   */
  public record Options(
      boolean hints, @Nullable Duration antiEntropyPause, long maxQueuedBytes, Path snapshots) {}

  private static final Duration BACKLOG_PAUSE = Duration.ofMillis(200);

  private final Environment env;
  private final ClusterService cluster;
  private final Replica replica;
  private final Coordinators coordinators;
  private final Repair repair;
  private final Membership membership;
  private final SystemTables systemTables;
  private final DefinitionPlanner definitions;
  private final QueryProcessor queries;

  /** Reads the store, and so may wait for the disk. Nothing runs until {@link #start}. */
  public Layers(
      Environment env, Network network, Store store, ClusterSettings settings, Options options) {
    this.env = env;
    cluster = new ClusterService(env, network, store, settings);
    replica = new Replica(env, store, cluster, cluster.messaging(), options.maxQueuedBytes());
    coordinators =
        new Coordinators(env, cluster, cluster.messaging(), replica, coordinating(options));
    repair =
        new Repair(
            env,
            cluster,
            cluster.messaging(),
            replica,
            new CoordinatedWrites(coordinators),
            options.antiEntropyPause(),
            options.snapshots());
    membership = new Membership(env, cluster);
    Administration administration =
        new Administration(env, cluster, cluster.messaging(), replica, repair);
    systemTables = new SystemTables(env, cluster, cluster.messaging(), administration.views());
    definitions =
        new DefinitionPlanner(env, cluster, systemTables, administration, new Passwords());
    queries = processor(coordinators::on);
  }

  private static CoordinatorSettings coordinating(Options options) {
    CoordinatorSettings usual = CoordinatorSettings.DEFAULT;
    return options.hints()
        ? usual
        : new CoordinatorSettings(usual.timeout(), 0, usual.backgroundRepair());
  }

  private QueryProcessor processor(Function<Loop, Coordinator> coordinator) {

    return new QueryProcessor(
        env, () -> cluster.metadata().schema(), coordinator, definitions, systemTables);
  }

  /**
   * Founds, joins or returns to the cluster.
   *
   * @param ready runs on the first loop, once the node is a member and may serve clients
   * @param afterClients runs a task once the node, now decommissioned, serves no more clients
   */
  public void start(Runnable ready, Executor afterClients) {
    repair.start();
    cluster.start(
        repair.fetcher(),
        done -> afterClients.execute(() -> awaitBacklog(done)),
        () -> {
          coordinators.start();
          ready.run();
        });
  }

  private void awaitBacklog(Runnable done) {
    Loop loop = env.loops().get(0);
    Runnable again = () -> loop.schedule(BACKLOG_PAUSE, () -> awaitBacklog(done));
    coordinators.settled(
        loop,
        Long.MAX_VALUE,
        Callback.of(empty -> (empty ? done : again).run(), error -> again.run()));
  }

  public ClusterService cluster() {
    return cluster;
  }

  public Replica replica() {
    return replica;
  }

  public Coordinators coordinators() {
    return coordinators;
  }

  public Repair repair() {
    return repair;
  }

  public Membership membership() {
    return membership;
  }

  public SystemTables systemTables() {
    return systemTables;
  }

  public QueryProcessor queries() {
    return queries;
  }

  /** A new processor, whose reads see only this node's storage. */
  public QueryProcessor ownStorageQueries() {
    return processor(coordinators::ownStorage);
  }

  private record CoordinatedWrites(Coordinators coordinators) implements OlderWrites {
    @Override
    public void settled(Loop loop, long epoch, Callback<Boolean> callback) {
      coordinators.settled(loop, epoch, callback);
    }

    @Override
    public void supersede(Loop loop, Table table, PartitionKey key, Callback<Nothing> callback) {
      coordinators.supersedePaxos(loop, table, key, callback);
    }
  }
}
