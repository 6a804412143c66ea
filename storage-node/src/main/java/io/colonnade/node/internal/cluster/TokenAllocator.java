package io.colonnade.node.internal.cluster;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.IntSupplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses tokens so that the nodes of a data center own even shares, with one, two or three
 * replicas alike. No token of a staying node ever moves, so only the data that must move does.
 */
final class TokenAllocator {
  static final int TOKENS_PER_NODE = 16;

  /** The deviation from an even share at which a search stops. */
  private static final double GOOD = 0.05;

  /** The deviation above which more tokens are handed out. */
  private static final double TOLERABLE = 0.08;

  private static final int MAX_EXTRA_TOKENS = 32;
  private static final int PATIENCE_PER_NODE = 5;
  private static final int PATIENCE_PER_EXTRA_TOKEN = 50;

  private TokenAllocator() {}

  static List<Long> founding() {
    return spaced(0);
  }

  /** The tokens of a new node: those of the node that it replaces, if there is one. */
  static List<Long> joining(
      ClusterMetadata metadata, ClusterSettings joiner, @Nullable Member replaced) {
    if (replaced != null && !replaced.nextTokens().isEmpty()) {
      return replaced.nextTokens();
    }
    SplittableRandom random = new SplittableRandom(metadata.topologyEpoch());
    List<Member> nodes = staying(metadata, joiner.datacenter(), null);
    if (nodes.isEmpty()) {
      return spaced(random.nextLong());
    }
    Member newcomer = joiner.asJoiner(new UUID(0, 0), List.of());
    nodes.add(newcomer);
    RingDraft draft = new RingDraft(nodes, random);
    for (int i = 0; i < TOKENS_PER_NODE; i++) {
      draft.addToken(nodes.size() - 1);
    }
    draft.improve(PATIENCE_PER_NODE * nodes.size(), GOOD);
    topUp(draft, nodes, () -> nodes.size() - 1);
    return draft.addedTokens().getOrDefault(newcomer.hostId(), List.of());
  }

  /**
   * The tokens that other nodes should gain, if any, for {@code leaver}'s ranges to fall evenly.
   */
  static Map<UUID, List<Long>> leaving(ClusterMetadata metadata, Member leaver) {
    List<Member> nodes = staying(metadata, leaver.datacenter(), leaver.hostId());
    if (nodes.isEmpty()) {
      return Map.of();
    }
    RingDraft draft = new RingDraft(nodes, new SplittableRandom(metadata.topologyEpoch()));
    topUp(draft, nodes, draft::leastLoaded);
    return draft.addedTokens();
  }

  private static void topUp(RingDraft draft, List<Member> nodes, IntSupplier owner) {
    int limit = canBeEven(nodes) ? MAX_EXTRA_TOKENS : 0;
    for (int i = 0; i < limit && draft.deviation() > TOLERABLE; i++) {
      draft.addToken(owner.getAsInt());
      draft.improve(PATIENCE_PER_EXTRA_TOKEN, TOLERABLE);
    }
  }

  /** Racks that differ in size cannot all share evenly, however many tokens they are given. */
  private static boolean canBeEven(List<Member> nodes) {
    Map<String, Long> sizes = nodes.stream().collect(groupingBy(Member::rack, counting()));
    return Set.copyOf(sizes.values()).size() == 1;
  }

  private static List<Member> staying(
      ClusterMetadata metadata, String datacenter, @Nullable UUID except) {
    List<Member> nodes = new ArrayList<>(metadata.members());
    nodes.removeIf(
        member ->
            member.nextTokens().isEmpty()
                || !member.datacenter().equals(datacenter)
                || member.hostId().equals(except));
    return nodes;
  }

  private static List<Long> spaced(long offset) {
    long step = Long.divideUnsigned(-1L, TOKENS_PER_NODE);
    return LongStream.range(0, TOKENS_PER_NODE)
        .map(i -> Long.MAX_VALUE - offset - i * step)
        .sorted()
        .boxed()
        .toList();
  }
}
