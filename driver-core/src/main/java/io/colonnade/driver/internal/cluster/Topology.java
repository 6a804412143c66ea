package io.colonnade.driver.internal.cluster;

import io.colonnade.driver.NodeInfo;
import io.colonnade.driver.Ring;
import io.colonnade.driver.TokenRange;
import io.colonnade.protocol.ring.Placement;
import io.colonnade.protocol.ring.ReplicationStrategy;
import io.colonnade.protocol.ring.Ring.Member;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An immutable view of the nodes, and of where each keyspace's data lies. */
public final class Topology implements Ring {
  private final String clusterName;
  private final String localDataCenter;
  private final Map<UUID, Host> hosts = new LinkedHashMap<>();
  private final List<Host> local = new ArrayList<>();
  private final io.colonnade.protocol.ring.Ring<Host> tokens;
  private final Map<String, Placement<Host>> placements = new HashMap<>();

  Topology(
      String clusterName,
      String localDataCenter,
      List<Member<Host>> members,
      Map<String, ReplicationStrategy> keyspaces) {
    this.clusterName = clusterName;
    this.localDataCenter = localDataCenter;
    this.tokens = new io.colonnade.protocol.ring.Ring<>(members);
    for (Member<Host> member : members) {
      hosts.put(member.node().info().hostId(), member.node());
      if (member.datacenter().equals(localDataCenter)) {
        local.add(member.node());
      }
    }
    Map<Map<String, String>, Placement<Host>> shared = new HashMap<>();
    keyspaces.forEach(
        (name, strategy) ->
            placements.put(
                name,
                shared.computeIfAbsent(
                    strategy.options(), options -> new Placement<>(tokens, strategy))));
  }

  /** The node with this host id, if it is still a member. */
  public @Nullable Host host(UUID hostId) {
    return hosts.get(hostId);
  }

  Collection<Host> hosts() {
    return hosts.values();
  }

  List<Host> localHosts() {
    return local;
  }

  /** The replicas of a token in every data center, in ring order. */
  public List<Host> replicaHosts(String keyspace, long token) {
    Placement<Host> placement = placements.get(keyspace);
    return placement == null ? List.of() : placement.replicas(token);
  }

  @Override
  public String clusterName() {
    return clusterName;
  }

  @Override
  public String localDataCenter() {
    return localDataCenter;
  }

  @Override
  public List<NodeInfo> nodes() {
    return hosts.values().stream().map(Host::info).toList();
  }

  @Override
  public boolean isConnected(NodeInfo node) {
    Host host = hosts.get(node.hostId());
    return host != null && !host.connections().isEmpty();
  }

  @Override
  public List<TokenRange> ranges() {
    List<TokenRange> ranges = new ArrayList<>();
    long start = Long.MIN_VALUE;
    for (int i = 0; i <= tokens.size(); i++) {
      long end = i < tokens.size() ? tokens.token(i) : Long.MAX_VALUE;
      if (end > start) {
        ranges.add(new TokenRange(start, end));
      }
      start = end;
    }
    return List.copyOf(ranges);
  }

  @Override
  public List<NodeInfo> replicas(String keyspace, long token) {
    return replicaHosts(keyspace, token).stream().map(Host::info).toList();
  }
}
