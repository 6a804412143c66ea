package io.colonnade.node.internal.cluster;

import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Cancellable;
import io.colonnade.node.internal.env.Environment;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.env.Network;
import io.colonnade.node.internal.messaging.LocalNode;
import io.colonnade.node.internal.messaging.Messaging;
import io.colonnade.node.internal.messaging.Peer;
import io.colonnade.node.internal.messaging.PeerMessaging;
import io.colonnade.node.internal.storage.Store;
import java.net.InetSocketAddress;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The cluster layer of one node, put together. Its methods may be called from any thread. */
public final class ClusterService implements Cluster {
  private final Loop loop;
  private final ClusterSettings settings;
  private final MetadataKeeper keeper;
  private final PeerMessaging messaging;
  private final Conditions conditions;
  private final CatchUp catchUp;
  private final Heartbeats heartbeats;
  private final Consensus consensus;
  private final Proposer proposer;
  private final Startup startup;
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

  /** Reads what the store holds, and so may wait for the disk. Sends nothing until started. */
  public ClusterService(Environment env, Network network, Store store, ClusterSettings settings) {
    this.settings = settings;
    loop = env.loops().get(0);
    keeper = new MetadataKeeper(env, store);
    messaging = new PeerMessaging(env, network, new Self());
    conditions = new Conditions(loop);
    catchUp = new CatchUp(env, messaging, keeper);
    heartbeats = new Heartbeats(env, messaging, keeper, conditions, catchUp::reach);
    consensus =
        new Consensus(env, store, messaging, keeper, heartbeats, ended::completeExceptionally);
    proposer = new Proposer(env, keeper, heartbeats, consensus, conditions);
    Startup.Parts parts = new Startup.Parts(keeper, catchUp, heartbeats, proposer, conditions);
    startup = new Startup(env, settings, parts, ended::completeExceptionally);
    keeper.addListener((before, after) -> onMetadataChange(after));
    heartbeats.addListener((member, alive) -> consensus.reviewVoters());
  }

  public Messaging messaging() {
    return messaging;
  }

  /**
   * Founds, joins or returns to the cluster. Every verb must have its handler by now.
   *
   * @param ready runs on the first loop once the node owns its ranges and its peers know it is up
   */
  public void start(RangeFetcher fetcher, Handover handover, Runnable ready) {
    Mover mover = new Mover(loop, keeper, proposer, fetcher, handover);
    Runnable enter =
        () -> {
          consensus.start();
          heartbeats.start();
          messaging.listen();
          keeper.addListener((before, after) -> mover.onMetadataChange());
          mover.onMetadataChange();
          startup.takePlace(
              () -> {
                if (!ended.isDone()) {
                  ready.run();
                }
              });
        };
    if (metadata().hasDeparted(selfId())) {
      ended.complete(true);
    } else {
      loop.execute(() -> startup.findCluster(enter));
    }
  }

  /**
   * Completes when the node can no longer be a member: normally if it was taken out of the cluster,
   * and with the cause if it could not join, or cannot follow the log.
   */
  public CompletableFuture<?> ended() {
    return ended;
  }

  /** Hands on the Raft leadership, if this node has it. {@code done} runs on the metadata loop. */
  public void stepDown(Runnable done) {
    consensus.stepDown(done);
  }

  private void onMetadataChange(ClusterMetadata metadata) {
    messaging.onNewEpoch();
    heartbeats.onMetadataChange();
    consensus.reviewVoters();
    conditions.check();
    if (metadata.hasDeparted(selfId())) {
      ended.complete(true);
    }
  }

  @Override
  public UUID selfId() {
    return keeper.selfId();
  }

  @Override
  public ClusterMetadata metadata() {
    return keeper.current();
  }

  @Override
  public boolean isAlive(Member member) {
    return heartbeats.isAlive(member.hostId());
  }

  @Override
  public long epochOf(Member member) {
    return heartbeats.epochOf(member.hostId());
  }

  @Override
  public Cancellable addListener(MetadataListener listener) {
    return keeper.addListener(listener);
  }

  @Override
  public Cancellable addLivenessListener(LivenessListener listener) {
    return heartbeats.addListener(listener);
  }

  @Override
  public void propose(Loop caller, MetadataChange change, Callback<Boolean> callback) {
    Callback<Boolean> onCaller =
        Callback.of(
            changed -> caller.execute(() -> callback.onSuccess(changed)),
            error -> caller.execute(() -> callback.onFailure(error)));
    loop.execute(() -> proposer.propose(change, onCaller));
  }

  private final class Self implements LocalNode {
    @Override
    public UUID hostId() {
      return keeper.selfId();
    }

    @Override
    public InetSocketAddress peerAddress() {
      return settings.peerAddress();
    }

    @Override
    public @Nullable UUID clusterId() {
      ClusterMetadata metadata = keeper.current();
      return metadata.epoch() == 0 ? null : metadata.clusterId();
    }

    @Override
    public long epoch() {
      return keeper.current().epoch();
    }

    @Override
    public boolean hasDeparted(UUID hostId) {
      return keeper.current().hasDeparted(hostId);
    }

    @Override
    public void onBehind(Peer peer, long epoch) {
      loop.execute(() -> catchUp.reach(peer, epoch));
    }

    @Override
    public void onDisconnected(Loop from, UUID hostId, String reason) {
      if (from.index() == 0) {
        heartbeats.onDisconnected(hostId, reason);
      }
    }

    @Override
    public void onExpelled() {
      ended.complete(true);
    }
  }
}
