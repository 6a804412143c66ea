package io.colonnade.node.internal.transport;

import io.colonnade.node.internal.cluster.ClusterMetadata;
import io.colonnade.node.internal.cluster.Member;
import io.colonnade.node.internal.schema.SchemaDiff;
import io.colonnade.protocol.message.Event;
import io.colonnade.protocol.message.Event.NodeChange;
import io.colonnade.protocol.message.SchemaChange;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Says what happened in the cluster in the terms that drivers follow. */
final class ClusterEvents {
  private ClusterEvents() {}

  static List<Event> between(ClusterMetadata before, ClusterMetadata after) {
    List<Event> events = new ArrayList<>();
    Map<InetSocketAddress, Member> was = inRing(before);
    Map<InetSocketAddress, Member> now = inRing(after);
    was.forEach(
        (address, old) -> {
          Member member = now.get(address);
          if (member == null || !member.hostId().equals(old.hostId())) {
            events.add(new Event.NodeChanged(NodeChange.REMOVED_NODE, address));
          }
        });
    now.forEach(
        (address, member) -> {
          Member old = was.get(address);
          if (old == null || !old.hostId().equals(member.hostId())) {
            events.add(new Event.NodeChanged(NodeChange.NEW_NODE, address));
          } else if (!old.tokens().equals(member.tokens())) {
            events.add(new Event.NodeChanged(NodeChange.MOVED_NODE, address));
          }
        });
    SchemaDiff.between(before.schema(), after.schema()).forEach(diff -> events.add(of(diff)));
    return events;
  }

  static List<Event> ofLiveness(Member member, boolean alive) {
    NodeChange change = alive ? NodeChange.UP : NodeChange.DOWN;
    return member.ownsTokens()
        ? List.of(new Event.NodeChanged(change, member.cqlAddress()))
        : List.of();
  }

  private static Event of(SchemaDiff diff) {
    return new Event.SchemaChanged(
        new SchemaChange(
            SchemaChange.Kind.valueOf(diff.change().name()),
            SchemaChange.Target.valueOf(diff.target().name()),
            diff.keyspace(),
            diff.name()));
  }

  private static Map<InetSocketAddress, Member> inRing(ClusterMetadata metadata) {
    Map<InetSocketAddress, Member> byAddress = new LinkedHashMap<>();
    for (Member member : metadata.members()) {
      if (member.ownsTokens()) {
        byAddress.put(member.cqlAddress(), member);
      }
    }
    return byAddress;
  }
}
