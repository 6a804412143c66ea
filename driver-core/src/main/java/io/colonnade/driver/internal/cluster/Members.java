package io.colonnade.driver.internal.cluster;

import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.NodeInfo;
import io.colonnade.driver.internal.cluster.SystemTables.Described;
import io.colonnade.driver.internal.cluster.SystemTables.Snapshot;
import io.colonnade.protocol.ring.Ring.Member;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns each snapshot of the system tables into a topology, keeping the hosts that have not moved.
 * One thread uses it at a time.
 */
final class Members {
  private final ClusterSettings settings;
  private final Function<InetSocketAddress, List<Link>> newLinks;
  private Map<UUID, Host> hosts = Map.of();

  Members(ClusterSettings settings, Function<InetSocketAddress, List<Link>> newLinks) {
    this.settings = settings;
    this.newLinks = newLinks;
  }

  /**
   * Closes the hosts that have gone. The links of new ones stay idle until they are asked to
   * connect.
   */
  Topology apply(Snapshot snapshot, InetSocketAddress answeredAt, String localDataCenter) {
    Map<UUID, Host> current = new HashMap<>();
    List<Member<Host>> members = new ArrayList<>();
    for (Described described : snapshot.nodes()) {
      NodeInfo node = described.node();
      if (!current.containsKey(node.hostId())) {
        Host host = hostFor(node, members.isEmpty() ? answeredAt : null);
        current.put(node.hostId(), host);
        members.add(new Member<>(host, node.dataCenter(), node.rack(), described.tokens()));
      }
    }
    for (Map.Entry<UUID, Host> old : hosts.entrySet()) {
      if (current.get(old.getKey()) != old.getValue()) {
        old.getValue().tell(Link::close);
      }
    }
    hosts = current;
    return new Topology(snapshot.clusterName(), localDataCenter, members, snapshot.keyspaces());
  }

  private Host hostFor(NodeInfo node, @Nullable InetSocketAddress answeredAt) {
    Host known = hosts.get(node.hostId());
    boolean stayed = known != null && known.advertised().equals(node.address());
    InetSocketAddress address = settings.addressTranslator().apply(node.address());
    if (address.equals(node.address())) {
      // An address that has worked beats the advertised one, which may lie behind a port mapping.
      address =
          answeredAt != null
              ? answeredAt
              : known != null && stayed ? known.info().address() : address;
    }
    NodeInfo info =
        new NodeInfo(node.hostId(), address, node.dataCenter(), node.rack(), node.releaseVersion());
    if (known != null && stayed && known.info().address().equals(address)) {
      known.update(info);
      return known;
    }
    return new Host(info, node.address(), newLinks.apply(address));
  }

  /** The data center that was named, or else the one that the contact points are in. */
  String localDataCenter(Snapshot snapshot, List<InetSocketAddress> contactPoints) {
    SortedSet<String> all = new TreeSet<>();
    SortedSet<String> contacted =
        new TreeSet<>(Set.of(snapshot.nodes().get(0).node().dataCenter()));
    for (Described described : snapshot.nodes()) {
      NodeInfo node = described.node();
      all.add(node.dataCenter());
      if (contactPoints.contains(node.address())
          || contactPoints.contains(settings.addressTranslator().apply(node.address()))) {
        contacted.add(node.dataCenter());
      }
    }
    String named = settings.localDataCenter();
    if (named != null && !all.contains(named)) {
      throw new ColonnadeException(
          "The cluster has no data center " + named + ". It has " + all + ".");
    }
    if (named == null && contacted.size() > 1) {
      throw new ColonnadeException(
          "The contact points are in the data centers "
              + contacted
              + ". Name the nearest with localDataCenter.");
    }
    return named != null ? named : contacted.first();
  }
}
