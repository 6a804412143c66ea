package io.colonnade.node.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.protocol.ring.ReplicationStrategy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TokenAllocatorTest {
  private ClusterMetadata metadata =
      ClusterMetadata.founded(
          new UUID(0, 0),
          settings(0, "east", "rack0").asJoiner(new UUID(1, 0), TokenAllocator.founding()));

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void ownershipStaysWithinATenthOfEvenAsNodesComeAndGo(long seed) {
    Random random = new Random(seed);
    for (int i = 1; i < 12; i++) {
      metadata = metadata.apply(new MetadataChange.PutNote("", null), metadata.epoch() + seed);
      join(i, "east", "rack0");
      assertEven("east", 1, 2, 3);
    }
    while (owners("east").size() > 2) {
      Member leaver = owners("east").get(random.nextInt(owners("east").size()));
      var extra = TokenAllocator.leaving(metadata, leaver);
      apply(new MetadataChange.Leave(leaver.hostId(), false, extra, metadata.topologyEpoch()));
      assertEven("east", 1, 2, 3);
    }
  }

  @Test
  void racksAndDataCentersOfEqualSizeShareEvenly() {
    for (int i = 1; i < 15; i++) {
      join(i, i < 9 ? "east" : "west", "rack" + i % 3);
    }

    assertEven("east", 1, 2, 3);
    assertEven("west", 1, 2, 3);
    assertThat(placement("east", 3).ranges())
        .allMatch(r -> r.current().members().stream().map(Member::rack).distinct().count() == 3);
  }

  private void assertEven(String datacenter, int... factors) {
    List<Member> owners = owners(datacenter);
    for (int factor : factors) {
      Placement placement = placement(datacenter, factor);
      double even = Math.min(1, (double) factor / owners.size());
      for (Member owner : owners) {
        assertThat(placement.ownership(owner) / even)
            .as("a share of %d replicas on %d nodes", factor, owners.size())
            .isBetween(0.9, 1.1);
      }
    }
  }

  private Placement placement(String datacenter, int factor) {
    ReplicationStrategy strategy =
        new ReplicationStrategy.NetworkTopology(Map.of(datacenter, factor));
    return new Placement(metadata.members(), strategy, strategy);
  }

  private List<Member> owners(String datacenter) {
    return metadata.members().stream()
        .filter(member -> member.ownsTokens() && member.datacenter().equals(datacenter))
        .toList();
  }

  private void join(int number, String datacenter, String rack) {
    ClusterSettings settings = settings(number, datacenter, rack);
    Member joiner =
        settings.asJoiner(new UUID(1, number), TokenAllocator.joining(metadata, settings, null));
    apply(new MetadataChange.Join(joiner, null, metadata.topologyEpoch()));
  }

  private void apply(MetadataChange change) {
    metadata = metadata.apply(change, metadata.epoch() + 1);
  }

  private static ClusterSettings settings(int number, String datacenter, String rack) {
    InetSocketAddress address =
        new InetSocketAddress(InetAddress.getLoopbackAddress(), 7000 + number);
    return new ClusterSettings(address, address, datacenter, rack, List.of(), null, Duration.ZERO);
  }
}
