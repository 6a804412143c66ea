package io.colonnade.node.internal.cluster;

import io.colonnade.node.internal.env.Addresses;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Environment;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.messaging.PeerAddress;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorCode;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes a node from its start to being a serving member. Each step is decided from the stored
 * metadata alone, so a node that crashes part of the way carries on from there. Confined to the
 * first loop.
 */
final class Startup {
  private static final Logger LOG = LoggerFactory.getLogger(Startup.class);
  private static final Duration GREETING_PATIENCE = Duration.ofSeconds(6);

  /** The parts of the cluster layer that a start goes through. */
  record Parts(
      MetadataKeeper keeper,
      CatchUp catchUp,
      Heartbeats heartbeats,
      Proposer proposer,
      Conditions conditions) {}

  private final Environment env;
  private final Loop loop;
  private final ClusterSettings settings;
  private final Parts parts;
  private final MetadataKeeper keeper;
  private final Consumer<RuntimeException> fatal;
  private final Backoff backoff = new Backoff(Duration.ofMillis(20), Duration.ofSeconds(1));
  private final Map<String, String> seedFailures = new LinkedHashMap<>();

  Startup(
      Environment env, ClusterSettings settings, Parts parts, Consumer<RuntimeException> fatal) {
    this.env = env;
    this.loop = env.loops().get(0);
    this.settings = settings;
    this.parts = parts;
    this.keeper = parts.keeper();
    this.fatal = fatal;
  }

  /** Gets metadata from the disk or a seed, or founds a cluster. */
  void findCluster(Runnable found) {
    List<InetSocketAddress> seeds =
        settings.seeds().stream().filter(seed -> !seed.equals(settings.peerAddress())).toList();
    if (keeper.current().epoch() == 0 && seeds.isEmpty()) {
      found();
    } else {
      ask(seeds, 0, env.clock().nanoTime() + settings.seedTimeout().toNanos());
    }
    parts.conditions().await(() -> keeper.current().epoch() > 0, found);
  }

  private void found() {
    Member founder = settings.asJoiner(keeper.selfId(), TokenAllocator.founding());
    ClusterMetadata metadata = ClusterMetadata.founded(env.newId(), founder);
    if (settings.replaces() != null) {
      fail("A node that replaces another needs a seed, to find that node's cluster.");
      return;
    }
    LOG.info("Founding cluster {}", metadata.clusterId());
    env.metadataLoop().execute(() -> keeper.adopt(metadata));
  }

  private void ask(List<InetSocketAddress> seeds, int attempt, long deadlineNanos) {
    if (keeper.current().epoch() > 0) {
      return;
    }
    if (attempt >= seeds.size() && env.clock().nanoTime() - deadlineNanos > 0) {
      StringBuilder message = new StringBuilder("Cannot join: no seed answered within ");
      message.append(settings.seedTimeout().toSeconds()).append(" s. A seed is the peer port,");
      message.append(" not the CQL port, of a running node.");
      seedFailures.forEach((seed, why) -> message.append("\n  " + seed + "  " + why));
      fail(message.toString());
      return;
    }
    InetSocketAddress address = seeds.get(attempt % seeds.size());
    // A seed's host id is not known yet, and it does not check the one that a new node expects.
    PeerAddress seed = new PeerAddress(new UUID(0, attempt % seeds.size()), address);
    parts
        .catchUp()
        .pull(
            seed,
            failure -> {
              if (seedFailures.put(Addresses.format(address), failure.detail()) == null) {
                LOG.info("Waiting for seed {}: {}", seed, failure);
              }
              loop.schedule(backoff.next(), () -> ask(seeds, attempt + 1, deadlineNanos));
            });
  }

  /** Once heartbeats run: joins if need be, and waits until the members know this node is up. */
  void takePlace(Runnable ready) {
    Member self = keeper.current().member(keeper.selfId());
    if (self != null && !isAt(self)) {
      settleAddress(ready);
    } else {
      parts
          .conditions()
          .await(parts.heartbeats()::allGreeted, GREETING_PATIENCE, () -> next(ready));
    }
  }

  private void next(Runnable ready) {
    ClusterMetadata metadata = keeper.current();
    Member self = metadata.member(keeper.selfId());
    if (self == null) {
      if (!metadata.hasDeparted(keeper.selfId())) {
        join(metadata, ready);
      }
    } else if (!self.datacenter().equals(settings.datacenter())
        || !self.rack().equals(settings.rack())) {
      fail(
          "This node's data belongs in %s, %s, but it was started in %s, %s. To move a node, decommission it and join it anew."
              .formatted(self.datacenter(), self.rack(), settings.datacenter(), settings.rack()));
    } else if (self.state() == Member.State.JOINING) {
      parts.conditions().await(this::hasJoined, () -> awaitVoters(ready));
    } else {
      ready.run();
    }
  }

  private void join(ClusterMetadata metadata, Runnable ready) {
    Member replaced = settings.replaces() == null ? null : metadata.member(settings.replaces());
    if (replaced != null && parts.heartbeats().isAlive(replaced.hostId())) {
      fail("Cannot replace " + replaced + ": it is up. Stop it, or decommission it.");
      return;
    }
    LOG.info("Joining cluster {}", metadata.clusterId());
    env.background()
        .execute(
            () -> {
              List<Long> tokens = TokenAllocator.joining(metadata, settings, replaced);
              Member joiner = settings.asJoiner(keeper.selfId(), tokens);
              loop.execute(() -> join(joiner, metadata.topologyEpoch(), ready));
            });
  }

  private void join(Member joiner, long topologyEpoch, Runnable ready) {
    propose(
        new MetadataChange.Join(joiner, settings.replaces(), topologyEpoch),
        () -> {
          if (keeper.current().member(keeper.selfId()) == null) {
            next(ready);
          } else {
            parts.conditions().await(this::hasJoined, () -> awaitVoters(ready));
          }
        });
  }

  private boolean hasJoined() {
    Member self = keeper.current().member(keeper.selfId());
    return self != null && self.state() != Member.State.JOINING;
  }

  /** So that whoever started the third node may stop any one of the three next. */
  private void awaitVoters(Runnable ready) {
    parts.conditions().await(this::isEstablished, GREETING_PATIENCE, ready);
  }

  private boolean isEstablished() {
    ClusterMetadata metadata = keeper.current();
    return metadata.voters().size() >= VoterKeeper.wantedVoters(metadata)
        && parts.heartbeats().allReached(metadata.epoch())
        && parts.heartbeats().allGreeted();
  }

  private boolean isAt(Member self) {
    return self.peerAddress().equals(settings.peerAddress())
        && self.cqlAddress().equals(settings.cqlAddress());
  }

  private void settleAddress(Runnable ready) {
    propose(
        new MetadataChange.Readdress(
            keeper.selfId(), settings.peerAddress(), settings.cqlAddress()),
        () -> takePlace(ready));
  }

  /**
   * Fails the start if the change is invalid. After any other outcome, {@code then} looks again.
   */
  private void propose(MetadataChange change, Runnable then) {
    Consumer<CqlException> onFailure =
        error -> {
          if (error.code() == ErrorCode.INVALID) {
            fail("Cannot join the cluster. " + error.getMessage());
          } else {
            LOG.info("Waiting to join: {}", error.getMessage());
            loop.schedule(backoff.next(), then);
          }
        };
    parts.proposer().propose(change, Callback.of(changed -> then.run(), onFailure));
  }

  private void fail(String message) {
    fatal.accept(new IllegalStateException(message));
  }
}
