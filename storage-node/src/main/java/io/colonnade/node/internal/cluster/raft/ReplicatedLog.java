package io.colonnade.node.internal.cluster.raft;

import io.colonnade.node.internal.env.Environment;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.storage.Store;
import io.microraft.MembershipChangeMode;
import io.microraft.Ordered;
import io.microraft.RaftConfig;
import io.microraft.RaftEndpoint;
import io.microraft.RaftNode;
import io.microraft.RaftNodeStatus;
import io.microraft.RaftRole;
import io.microraft.model.message.PreVoteResponse;
import io.microraft.model.message.RaftMessage;
import io.microraft.report.RaftGroupMembers;
import io.microraft.report.RaftNodeReport;
import io.microraft.report.RaftNodeReport.RaftNodeReportReason;
import io.microraft.statemachine.StateMachine;
import io.microraft.transport.Transport;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * This node's part in the Raft group. Confined to the metadata loop, where callbacks run too.
 *
 * <p>Only the founder starts by itself. Any other node stays idle until a leader first writes to
 * it.
 *
 * @param <R> the result of applying an entry
 */
public final class ReplicatedLog<R> {
  private static final Duration RESTART_DELAY = Duration.ofSeconds(2);
  private static final byte[] NEW_TERM = {};
  private static final RaftConfig CONFIG =
      RaftConfig.newBuilder()
          .setLeaderElectionTimeoutMillis(500)
          .setLeaderHeartbeatPeriodSecs(1)
          .setLeaderHeartbeatTimeoutSecs(3)
          .setCommitCountToTakeSnapshot(64)
          .setMaxPendingLogEntryCount(128)
          .setTransferSnapshotsFromFollowersEnabled(false)
          .setRaftNodeReportPublishPeriodSecs(3600)
          .build();

  /** What the log drives. After a restart it sees entries and snapshots again that it has seen. */
  public interface Machine<R> {
    R apply(long index, byte[] entry);

    byte[] snapshot();

    void restore(byte[] snapshot);

    /** The leader or the group has changed. */
    void onGroupChange();
  }

  private final Environment env;
  private final Loop loop;
  private final Store store;
  private final UUID self;
  private final UUID founder;
  private final Machine<R> machine;
  private final BiConsumer<UUID, byte[]> sender;
  private @Nullable RaftNode raft;

  public ReplicatedLog(
      Environment env,
      Store store,
      UUID self,
      UUID founder,
      Machine<R> machine,
      BiConsumer<UUID, byte[]> sender) {
    this.env = env;
    this.loop = env.metadataLoop();
    this.store = store;
    this.self = self;
    this.founder = founder;
    this.machine = machine;
    this.sender = sender;
  }

  /** Starts Raft, if this node founded the group or has been in it. */
  public void resume() {
    if (raft == null && (self.equals(founder) || new RaftStorage(store).exists())) {
      start();
    }
  }

  private RaftNode start() {
    RaftStorage storage = new RaftStorage(store);
    Adapter adapter = new Adapter();
    RaftNode started =
        RaftNode.newBuilder()
            .setGroupId(MessageCodec.GROUP)
            .setRestoredState(storage.restore(self, founder))
            .setConfig(CONFIG)
            .setExecutor(new RaftSeams.LoopExecutor(loop))
            .setClock(new RaftSeams.MonotonicClock(env.clock()))
            .setRandom(new Random(loop.random().nextLong()))
            .setStore(storage)
            .setTransport(adapter)
            .setStateMachine(adapter)
            .setRaftNodeReportListener(this::onReport)
            .build();
    raft = started;
    started.start();
    return started;
  }

  private void onReport(RaftNodeReport report) {
    if (report.getReason() == RaftNodeReportReason.FATAL_FAILURE) {
      // A write failed, as on a full disk. What is stored is still sound, so start again from it.
      loop.schedule(RESTART_DELAY, this::start);
    }
    loop.execute(machine::onGroupChange);
  }

  public void receive(byte[] message) {
    RaftNode node = raft == null ? start() : raft;
    if (node.getStatus() != RaftNodeStatus.TERMINATED) {
      RaftMessage decoded = MessageCodec.decode(message);
      node.handle(decoded);
      if (decoded instanceof PreVoteResponse && decoded.getTerm() > node.getTerm().getTerm() + 1) {
        node.handle(newsOfTerm(decoded));
      }
    }
  }

  /**
   * MicroRaft 0.9 does not learn the higher term for which its pre-vote was refused. If the voters
   * with the newest log have the lower term, nobody is then ever elected. It does learn a term from
   * a vote request, and one for an empty log wins no vote that the sender could not have had.
   */
  private static RaftMessage newsOfTerm(RaftMessage refusal) {
    return EntryCodec.MODEL
        .createVoteRequestBuilder()
        .setGroupId(MessageCodec.GROUP)
        .setSender(refusal.getSender())
        .setTerm(refusal.getTerm())
        .setSticky(true)
        .build();
  }

  /** The leader, as far as this node knows. */
  public @Nullable UUID leader() {
    RaftEndpoint leader = raft == null ? null : raft.getTerm().getLeaderEndpoint();
    return leader == null ? null : Endpoint.idOf(leader);
  }

  /** Gives the entry's result, or null if this node is not the leader or ceased to be. */
  public void append(byte[] entry, Consumer<@Nullable R> result) {
    this.<R>call(node -> node.replicate(entry), result);
  }

  /** Gives the group, or null unless this node leads it and no change of it is under way. */
  public void inspect(Consumer<@Nullable Group> result) {
    call(RaftNode::getReport, report -> result.accept(report == null ? null : groupOf(report)));
  }

  public void addLearner(UUID hostId, Group group, Consumer<Boolean> done) {
    change(hostId, MembershipChangeMode.ADD_LEARNER, group, done);
  }

  public void promote(UUID hostId, Group group, Consumer<Boolean> done) {
    change(hostId, MembershipChangeMode.ADD_OR_PROMOTE_TO_FOLLOWER, group, done);
  }

  /** For good: MicroRaft cannot take a member back. */
  public void remove(UUID hostId, Group group, Consumer<Boolean> done) {
    change(hostId, MembershipChangeMode.REMOVE_MEMBER, group, done);
  }

  /** Asks another voter to lead. {@code done} runs whether or not that worked. */
  public void handOver(UUID hostId, Runnable done) {
    call(node -> node.transferLeadership(new Endpoint(hostId)), unused -> done.run());
  }

  private void change(UUID hostId, MembershipChangeMode mode, Group group, Consumer<Boolean> done) {
    call(
        node -> node.changeMembership(new Endpoint(hostId), mode, group.version()),
        members -> done.accept(members != null));
  }

  private <T> void call(
      Function<RaftNode, CompletableFuture<Ordered<T>>> operation, Consumer<@Nullable T> result) {
    if (raft == null) {
      loop.execute(() -> result.accept(null));
    } else {
      operation
          .apply(raft)
          .whenComplete(
              (ordered, failure) ->
                  loop.execute(() -> result.accept(failure == null ? ordered.getResult() : null)));
    }
  }

  private static @Nullable Group groupOf(RaftNodeReport report) {
    if (report.getRole() != RaftRole.LEADER || report.getStatus() != RaftNodeStatus.ACTIVE) {
      return null;
    }
    RaftGroupMembers members = report.getCommittedMembers();
    List<RaftEndpoint> learners =
        members.getMembers().stream().filter(m -> !members.getVotingMembers().contains(m)).toList();
    var matched = report.getLog().getFollowerMatchIndices();
    long committed = report.getLog().getCommitIndex();
    return new Group(
        members.getLogIndex(),
        Endpoint.idsOf(members.getVotingMembers()),
        Endpoint.idsOf(learners),
        Endpoint.idsOf(
            learners.stream().filter(m -> matched.getOrDefault(m, 0L) >= committed).toList()));
  }

  private final class Adapter implements StateMachine, Transport {
    @Override
    public Object runOperation(long index, Object operation) {
      byte[] entry = (byte[]) operation;
      return entry.length == 0 ? NEW_TERM : machine.apply(index, entry);
    }

    @Override
    public void takeSnapshot(long index, Consumer<Object> chunks) {
      chunks.accept(machine.snapshot());
    }

    @Override
    public void installSnapshot(long index, List<Object> chunks) {
      machine.restore((byte[]) chunks.get(0));
    }

    @Override
    public Object getNewTermOperation() {
      return NEW_TERM;
    }

    @Override
    public void send(RaftEndpoint target, RaftMessage message) {
      sender.accept(Endpoint.idOf(target), MessageCodec.encode(message));
    }

    /** Only asked when followers may send snapshots, which is turned off. */
    @Override
    public boolean isReachable(RaftEndpoint endpoint) {
      return false;
    }
  }
}
