package io.colonnade.node.sim;

import io.colonnade.node.internal.Layers;
import io.colonnade.node.internal.cluster.ClusterMetadata;
import io.colonnade.node.internal.cluster.ClusterSettings;
import io.colonnade.node.internal.cql.statement.ClientState;
import io.colonnade.node.internal.cql.statement.Reply;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.storage.MemoryStore;
import io.colonnade.node.internal.storage.PackingStore;
import io.colonnade.node.internal.storage.Store;
import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorCode;
import io.colonnade.protocol.message.QueryOptions;
import io.colonnade.protocol.message.Request;
import io.colonnade.protocol.message.Result;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;

/** A machine with a disk, on which a node's process lives and dies. */
final class SimNode {
  private final SimCluster cluster;
  private final Simulator simulator;
  private final ClusterSettings settings;
  private final MemoryStore store = new MemoryStore();
  private final List<Call> calls = new ArrayList<>();
  private Duration skew = Duration.ZERO;
  private Duration granularity = Duration.ZERO;
  private SimProcess process;
  private Layers layers;
  private boolean ready;
  private boolean draining;
  private boolean retired;

  SimNode(SimCluster cluster, ClusterSettings settings) {
    this.cluster = cluster;
    this.simulator = cluster.simulator();
    this.settings = settings;
    store.setCacheMiss(() -> simulator.chance(0.2));
  }

  /** Starts a process, unless one runs or the node is gone for good. */
  void start() {
    if (retired || isRunning()) {
      return;
    }
    cluster.log("start " + this);
    process = new SimProcess(simulator, 1 + simulator.random().nextInt(2));
    process.setClock(skew, granularity);
    layers =
        new Layers(
            process,
            cluster.network().attach(process, address()),
            entries(),
            settings,
            cluster.options());
    layers.cluster().ended().whenComplete((unused, failure) -> onEnded(failure));
    draining = false;
    layers.start(() -> ready = true, this::afterClients);
  }

  private void afterClients(Runnable task) {
    draining = true;
    process.loops().get(0).execute(() -> process.background().execute(task));
  }

  private void onEnded(Throwable failure) {
    simulator.after(
        Duration.ZERO,
        () -> {
          if (failure != null) {
            throw new AssertionError(this + " stopped", failure);
          }
          retire();
        });
  }

  /** Kills the process. If the power fails too, unsynced writes are lost and no peer is told. */
  void crash(boolean powerFails) {
    if (!isRunning()) {
      return;
    }
    cluster.log((powerFails ? "power off " : "kill ") + this);
    ready = false;
    process.kill();
    if (powerFails) {
      store.crash(simulator.chance(0.7) ? 0 : simulator.random().nextInt(4));
    } else {
      cluster.network().hangUp(process);
    }
    List.copyOf(calls).forEach(call -> call.finish(Outcome.LOST));
  }

  void retire() {
    crash(false);
    retired = true;
  }

  void setClock(Duration newSkew, Duration newGranularity) {
    skew = newSkew;
    granularity = newGranularity;
    process.setClock(skew, granularity);
  }

  /** Sends a statement to this node, which must be ready. */
  void execute(String cql, Consistency level, Consistency serialLevel, Consumer<Outcome> listener) {
    QueryOptions options =
        new QueryOptions(
            level,
            serialLevel,
            new byte[0][],
            List.of(),
            false,
            0,
            null,
            QueryOptions.NO_TIMESTAMP,
            null,
            QueryOptions.NO_NOW);
    Loop loop = process.loops().get(simulator.random().nextInt(process.loops().size()));
    ClientState client = new ClientState(loop, ProtocolVersion.V5, address(), address());
    Call call = new Call(cql + " at " + level, listener);
    calls.add(call);
    cluster.log(this + " <- " + call.text);
    Layers current = layers;
    loop.execute(() -> current.queries().process(new Request.Query(cql, options), client, call));
  }

  boolean isRunning() {
    return process != null && !process.isDead();
  }

  boolean isReady() {
    return ready && !draining;
  }

  boolean isRetired() {
    return retired;
  }

  boolean isIdle() {
    return calls.isEmpty();
  }

  InetSocketAddress address() {
    return settings.peerAddress();
  }

  ClusterSettings settings() {
    return settings;
  }

  UUID hostId() {
    return layers.cluster().selfId();
  }

  ClusterMetadata metadata() {
    return layers.cluster().metadata();
  }

  SimProcess process() {
    return process;
  }

  Layers layers() {
    return layers;
  }

  /**
   * The store as the node sees it. It packs at the least excuse, since its partitions are small.
   */
  Store entries() {
    return new PackingStore(store, new PackingStore.Limits(2, 3, 1000));
  }

  MemoryStore store() {
    return store;
  }

  @Override
  public String toString() {
    return address().getHostString();
  }

  private final class Call implements Reply {
    private final String text;
    private final Consumer<Outcome> listener;

    Call(String text, Consumer<Outcome> listener) {
      this.text = text;
      this.listener = listener;
    }

    @Override
    public void onSuccess(Result result) {
      finish(new Outcome(result, null));
    }

    @Override
    public void onFailure(CqlException error) {
      finish(new Outcome(null, error));
    }

    @Override
    public void warn(String warning) {}

    /** The listener runs as an event of its own, so that the node cannot catch what it throws. */
    void finish(Outcome outcome) {
      boolean first = calls.remove(this);
      cluster.log(SimNode.this + " -> " + outcome + ": " + text);
      simulator.after(
          Duration.ZERO,
          () -> {
            if (!first) {
              throw new AssertionError("Answered twice: " + text);
            }
            if (outcome.error() != null && outcome.error().code() == ErrorCode.SERVER_ERROR) {
              throw new AssertionError("Crashed: " + text, outcome.error());
            }
            listener.accept(outcome);
          });
    }
  }
}
