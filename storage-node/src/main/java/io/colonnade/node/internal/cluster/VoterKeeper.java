package io.colonnade.node.internal.cluster;

import io.colonnade.node.internal.cluster.Member.State;
import io.colonnade.node.internal.cluster.raft.Group;
import io.colonnade.node.internal.cluster.raft.ReplicatedLog;
import io.colonnade.node.internal.env.Environment;
import io.colonnade.node.internal.env.Loop;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * On the leader, keeps the Raft group in step with the members, one change at a time. Confined to
 * the metadata loop.
 */
final class VoterKeeper {
  private static final int MAX_VOTERS = 5;
  private static final Duration FIRST_PAUSE = Duration.ofMillis(2);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(1);

  private final Environment env;
  private final Loop loop;
  private final ReplicatedLog<Verdict> log;
  private final MetadataKeeper keeper;
  private final Predicate<UUID> alive;
  private final Backoff backoff = new Backoff(FIRST_PAUSE, LONGEST_PAUSE);
  private boolean busy;
  private boolean askedAgain;

  VoterKeeper(
      Environment env, ReplicatedLog<Verdict> log, MetadataKeeper keeper, Predicate<UUID> alive) {
    this.env = env;
    this.loop = env.metadataLoop();
    this.log = log;
    this.keeper = keeper;
    this.alive = alive;
  }

  /** How many should vote. Two voters could spare neither, so two nodes make do with one. */
  static int wantedVoters(ClusterMetadata metadata) {
    long staying = metadata.members().stream().filter(m -> m.state() == State.NORMAL).count();
    return staying < 3 ? 1 : (int) Math.min(staying, MAX_VOTERS);
  }

  void review() {
    askedAgain = busy;
    if (!busy) {
      busy = true;
      log.inspect(this::takeStep);
    }
  }

  void stepDown(Runnable done) {
    Optional<UUID> heir = heir(keeper.decided().voters());
    if (keeper.selfId().equals(log.leader()) && heir.isPresent()) {
      log.handOver(heir.get(), done);
    } else {
      done.run();
    }
  }

  private void takeStep(@Nullable Group group) {
    if (group == null || !(record(group) || shrink(group) || grow(group))) {
      busy = false;
      if (askedAgain) {
        review();
      }
    }
  }

  private void afterStep(boolean worked) {
    if (worked) {
      backoff.reset();
    }
    loop.schedule(worked ? Duration.ZERO : backoff.next(), () -> log.inspect(this::takeStep));
  }

  private boolean record(Group group) {
    ClusterMetadata metadata = keeper.decided();
    boolean someoneLeft =
        metadata.members().stream()
            .anyMatch(member -> member.state() == State.LEFT && !group.contains(member.hostId()));
    if (!someoneLeft && metadata.voters().equals(group.voters())) {
      return false;
    }
    MetadataChange change = new MetadataChange.RecordVoters(group.voters(), group.learners());
    byte[] entry = Proposal.CODEC.toBytes(new Proposal(env.newId(), metadata.epoch(), change));
    log.append(entry, verdict -> afterStep(verdict instanceof Verdict.Decided));
    return true;
  }

  private boolean shrink(Group group) {
    Optional<UUID> unwanted =
        Stream.concat(group.learners().stream(), group.voters().stream())
            .filter(id -> isGone(id) && canSpare(id, group))
            .min(Comparator.comparing(alive::test));
    if (unwanted.isEmpty()) {
      return false;
    }
    if (!unwanted.get().equals(keeper.selfId())) {
      log.remove(unwanted.get(), group, this::afterStep);
      return true;
    }
    Optional<UUID> heir = heir(group.voters());
    heir.ifPresent(id -> log.handOver(id, () -> afterStep(false)));
    return heir.isPresent();
  }

  /** A group that cannot commit the removal could not undo it either. */
  private boolean canSpare(UUID hostId, Group group) {
    List<UUID> rest = group.voters().stream().filter(id -> !id.equals(hostId)).toList();
    return rest.stream().filter(alive).count() > rest.size() / 2;
  }

  private boolean grow(Group group) {
    long staying = group.voters().stream().filter(id -> !isGone(id)).count();
    if (staying >= wantedVoters(keeper.decided()) || group.voters().size() >= MAX_VOTERS) {
      return false;
    }
    Optional<UUID> learner = group.learners().stream().filter(this::isFit).findFirst();
    if (learner.isPresent()) {
      if (group.caughtUp().contains(learner.get())) {
        log.promote(learner.get(), group, this::afterStep);
      } else {
        afterStep(false);
      }
      return true;
    }
    Optional<Member> candidate =
        group.learners().size() < Group.MAX_LEARNERS ? candidate(group) : Optional.empty();
    candidate.ifPresent(member -> log.addLearner(member.hostId(), group, this::afterStep));
    return candidate.isPresent();
  }

  /** The fit member whose data center, and then rack, has the fewest voters. */
  private Optional<Member> candidate(Group group) {
    List<Member> members = keeper.decided().members();
    List<Member> voters = members.stream().filter(m -> group.contains(m.hostId())).toList();
    Comparator<Member> byDatacenter =
        Comparator.comparingLong(m -> voters.stream().filter(v -> sameDatacenter(m, v)).count());
    return members.stream()
        .filter(member -> isFit(member.hostId()) && !group.contains(member.hostId()))
        .min(
            byDatacenter.thenComparingLong(
                m -> voters.stream().filter(v -> sameRack(m, v)).count()));
  }

  private static boolean sameDatacenter(Member one, Member other) {
    return one.datacenter().equals(other.datacenter());
  }

  private static boolean sameRack(Member one, Member other) {
    return sameDatacenter(one, other) && one.rack().equals(other.rack());
  }

  private Optional<UUID> heir(List<UUID> voters) {
    return voters.stream().filter(id -> !id.equals(keeper.selfId()) && isFit(id)).findFirst();
  }

  private boolean isFit(UUID hostId) {
    Member member = keeper.decided().member(hostId);
    return member != null && member.state() == State.NORMAL && alive.test(hostId);
  }

  /** Unknown does not mean gone: a new leader may not have applied the node's joining yet. */
  private boolean isGone(UUID hostId) {
    Member member = keeper.decided().member(hostId);
    return member == null
        ? keeper.decided().hasDeparted(hostId)
        : member.state() == State.REMOVING
            || (member.nextTokens().isEmpty() && !member.ownsTokens());
  }
}
