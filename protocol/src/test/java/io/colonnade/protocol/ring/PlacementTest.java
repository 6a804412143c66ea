package io.colonnade.protocol.ring;

import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.protocol.ring.ReplicationStrategy.NetworkTopology;
import io.colonnade.protocol.ring.ReplicationStrategy.Simple;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PlacementTest {
  private static final Ring<String> RING =
      new Ring<>(
          List.of(
              member("a", "east", "r1", 10, 15),
              member("b", "east", "r1", 20),
              member("x", "west", "r1", 30),
              member("c", "east", "r1", 40),
              member("d", "east", "r2", 50),
              member("y", "west", "r1", 60)));

  @Test
  void aRangeIncludesItsLastTokenAndTheFirstRangeWraps() {
    Placement<String> placement = new Placement<>(RING, new Simple(1));

    assertThat(placement.replicas(20)).containsExactly("b");
    assertThat(placement.replicas(21)).containsExactly("x");
    assertThat(placement.replicas(61)).containsExactly("a");
    assertThat(placement.replicas(Long.MIN_VALUE)).containsExactly("a");
    assertThat(RING.tokenBefore(0)).isEqualTo(60);
  }

  @Test
  void theSimpleStrategyTakesTheNextDistinctNodes() {
    assertThat(replicas(new Simple(3), 55)).containsExactly("y", "a", "b");
    assertThat(replicas(new Simple(9), 0)).containsExactly("a", "b", "x", "c", "d", "y");
  }

  @Test
  void aRackIsRepeatedOnlyWhenThereAreTooFew() {
    assertThat(replicas(new NetworkTopology(Map.of("east", 2)), 0)).containsExactly("a", "d");
    assertThat(replicas(new NetworkTopology(Map.of("east", 3)), 0)).containsExactly("a", "b", "d");
  }

  @Test
  void eachDataCenterGetsItsOwnFactor() {
    NetworkTopology strategy = new NetworkTopology(Map.of("east", 1, "west", 5, "north", 2));

    assertThat(replicas(strategy, 25)).containsExactly("x", "c", "y");
  }

  @Test
  void anEmptyRingHasNoReplicas() {
    assertThat(new Placement<>(new Ring<String>(List.of()), new Simple(1)).replicas(0)).isEmpty();
  }

  @Test
  void strategiesAreReadFromTheirOptions() {
    for (ReplicationStrategy known : List.of(new Simple(3), new NetworkTopology(Map.of("e", 2)))) {
      assertThat(ReplicationStrategy.fromOptions(known.options())).contains(known);
    }
    assertThat(ReplicationStrategy.fromOptions(Map.of("class", "LocalStrategy"))).isEmpty();
    assertThat(
            ReplicationStrategy.fromOptions(
                Map.of("class", NetworkTopology.CLASS_NAME, "east", "3/1")))
        .isEmpty();
  }

  private static List<String> replicas(ReplicationStrategy strategy, long token) {
    return new Placement<>(RING, strategy).replicas(token);
  }

  private static Ring.Member<String> member(String name, String dc, String rack, long... tokens) {
    return new Ring.Member<>(name, dc, rack, tokens);
  }
}
