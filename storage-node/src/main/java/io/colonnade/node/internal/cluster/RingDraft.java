package io.colonnade.node.internal.cluster;

import com.google.common.primitives.Ints;
import io.colonnade.protocol.ring.Placement;
import io.colonnade.protocol.ring.ReplicationStrategy;
import io.colonnade.protocol.ring.Ring;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.random.RandomGenerator;

/**
 * One data center's ring, with added tokens whose positions are still open.
 *
 * <p>While the tokens keep their order, each node's share is linear in their positions. So a token
 * can slide straight to the position with the least squared deviation from even shares. The order
 * is improved by trial: one token jumps elsewhere, all slide, and the better ring is kept.
 */
final class RingDraft {
  private static final int MAX_FACTOR = 3;
  private static final int SLIDES = 4;
  private static final double PROGRESS = 0.9;
  private static final double RING = 0x1p64;

  /** The part of the gap between its neighbours that a token leaves on either side. */
  private static final double MARGIN = 0.02;

  private final List<Member> nodes;
  private final RandomGenerator random;
  private final int factors;
  private final List<Ring.Member<Integer>> fixed = new ArrayList<>();
  private Layout best;

  RingDraft(List<Member> nodes, RandomGenerator random) {
    this.nodes = nodes;
    this.random = random;
    factors = Math.min(MAX_FACTOR, nodes.size());
    for (int node = 0; node < nodes.size(); node++) {
      fixed.add(owner(node, nodes.get(node).nextTokens().stream().mapToLong(t -> t).toArray()));
    }
    best = new Layout(new int[0], new long[0]);
  }

  private Ring.Member<Integer> owner(int node, long... tokens) {
    return new Ring.Member<>(node, "", nodes.get(node).rack(), tokens);
  }

  /** Adds a token anywhere. Call {@link #improve} next. */
  void addToken(int node) {
    int[] owners = Arrays.copyOf(best.owners, best.owners.length + 1);
    long[] tokens = Arrays.copyOf(best.tokens, owners.length);
    owners[owners.length - 1] = node;
    tokens[owners.length - 1] = random.nextLong();
    best = new Layout(owners, tokens);
  }

  /** Searches until the ring is good, or {@code patience} trials in a row gain next to nothing. */
  void improve(int patience, double goodDeviation) {
    best.slide();
    double toBeat = best.cost() * PROGRESS;
    for (int idle = 0; idle < patience && deviation() > goodDeviation; idle++) {
      long[] tokens = best.tokens.clone();
      tokens[random.nextInt(tokens.length)] = random.nextLong();
      Layout trial = new Layout(best.owners, tokens);
      trial.slide();
      if (trial.cost() < best.cost()) {
        best = trial;
      }
      if (best.cost() < toBeat) {
        toBeat = best.cost() * PROGRESS;
        idle = 0;
      }
    }
  }

  /** How far the worst share is from an even one, as a fraction of that. */
  double deviation() {
    double worst = 0;
    for (double[] loads : best.load) {
      for (double load : loads) {
        worst = Math.max(worst, Math.abs(load - 1));
      }
    }
    return worst;
  }

  int leastLoaded() {
    int least = 0;
    double lowest = Double.MAX_VALUE;
    for (double[] loads : best.load) {
      for (int node = 0; node < loads.length; node++) {
        if (loads[node] < lowest) {
          lowest = loads[node];
          least = node;
        }
      }
    }
    return least;
  }

  Map<UUID, List<Long>> addedTokens() {
    Map<UUID, List<Long>> added = new TreeMap<>();
    for (int i = 0; i < best.tokens.length; i++) {
      UUID owner = nodes.get(best.owners[i]).hostId();
      added.computeIfAbsent(owner, unused -> new ArrayList<>()).add(best.tokens[i]);
    }
    added.values().forEach(tokens -> tokens.sort(null));
    return added;
  }

  private static double unsigned(long width) {
    return width > 0 ? (double) width : (double) width + RING;
  }

  /** One order of the tokens, with each node's load: its share over an even share, per factor. */
  private final class Layout {
    final int[] owners;
    final long[] tokens;
    final double[][] load = new double[factors][nodes.size()];
    private final Ring<Integer> ring;
    private final long[] positions;

    /** By factor and range. */
    private final int[][][] replicas;

    Layout(int[] owners, long[] tokens) {
      this.owners = owners;
      this.tokens = tokens;
      List<Ring.Member<Integer>> members = new ArrayList<>(fixed);
      for (int i = 0; i < tokens.length; i++) {
        members.add(owner(owners[i], tokens[i]));
      }
      ring = new Ring<>(members);
      positions = new long[ring.size()];
      Arrays.setAll(positions, ring::token);
      replicas = new int[factors][ring.size()][];
      for (int f = 0; f < factors; f++) {
        Placement<Integer> placement =
            new Placement<>(ring, new ReplicationStrategy.NetworkTopology(Map.of("", f + 1)));
        for (int range = 0; range < ring.size(); range++) {
          replicas[f][range] = Ints.toArray(placement.replicasOfRange(range));
          grow(f, range, unsigned(ring.token(range) - ring.tokenBefore(range)));
        }
      }
    }

    /** The load that one token's width of ring puts on a node. */
    private double weight(int f) {
      return nodes.size() / (RING * (f + 1));
    }

    private void grow(int f, int range, double width) {
      for (int node : replicas[f][range]) {
        load[f][node] += width * weight(f);
      }
    }

    double cost() {
      double sum = 0;
      for (double[] loads : load) {
        for (double each : loads) {
          sum += (each - 1) * (each - 1);
        }
      }
      return sum;
    }

    void slide() {
      int[] ranges = Arrays.stream(tokens).mapToInt(ring::rangeOf).toArray();
      for (int pass = 0; pass < SLIDES; pass++) {
        for (int i = 0; i < tokens.length; i++) {
          tokens[i] = slide(ranges[i]);
        }
      }
    }

    /** Moves the token that ends {@code range}, between its neighbours. */
    private long slide(int range) {
      int next = (range + 1) % positions.length;
      int previous = Math.floorMod(range - 1, positions.length);
      double behind = unsigned(positions[range] - positions[previous]);
      double ahead = unsigned(positions[next] - positions[range]);
      double margin = MARGIN * (behind + ahead);
      long step = (long) Math.max(margin - behind, Math.min(ahead - margin, bestStep(range, next)));
      for (int f = 0; f < factors; f++) {
        grow(f, range, (double) step);
        grow(f, next, (double) -step);
      }
      positions[range] += step;
      return positions[range];
    }

    private double bestStep(int growing, int shrinking) {
      double slope = 0;
      double curvature = 0;
      for (int f = 0; f < factors; f++) {
        int[] gain = replicas[f][growing];
        int[] lose = replicas[f][shrinking];
        for (int i = 0; i < gain.length + lose.length; i++) {
          boolean gains = i < gain.length;
          int node = gains ? gain[i] : lose[i - gain.length];
          if (!Ints.contains(gains ? lose : gain, node)) {
            double change = gains ? weight(f) : -weight(f);
            slope += change * (load[f][node] - 1);
            curvature += change * change;
          }
        }
      }
      return curvature == 0 ? 0 : -slope / curvature;
    }
  }
}
