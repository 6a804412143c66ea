package io.colonnade.node.internal.transport;

import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.cluster.ClusterMetadata;
import io.colonnade.node.internal.cluster.Member;
import io.colonnade.node.internal.cluster.MetadataChange;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Cancellable;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.schema.SchemaChange;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** A cluster whose changes take effect at once, on the caller's thread. */
final class OneNodeCluster implements Cluster {
  static final Member SELF = member(1);

  private final List<MetadataListener> listeners = new ArrayList<>();
  final List<LivenessListener> livenessListeners = new ArrayList<>();
  private volatile ClusterMetadata metadata = ClusterMetadata.founded(new UUID(9, 9), SELF);

  static Member member(long number) {
    InetAddress host = InetAddress.getLoopbackAddress();
    return new Member(
        new UUID(1, number),
        new InetSocketAddress(host, 7000 + (int) number),
        new InetSocketAddress(host, 9000 + (int) number),
        "datacenter1",
        "rack1",
        Member.State.JOINING,
        List.of(),
        List.of(number));
  }

  void apply(SchemaChange change) {
    apply(new MetadataChange.AlterSchema(change));
  }

  void apply(MetadataChange change) {
    ClusterMetadata before = metadata;
    metadata = before.apply(change, before.epoch() + 1);
    listeners.forEach(listener -> listener.onChange(before, metadata));
  }

  @Override
  public void propose(Loop loop, MetadataChange change, Callback<Boolean> callback) {
    apply(change);
    callback.onSuccess(true);
  }

  @Override
  public UUID selfId() {
    return SELF.hostId();
  }

  @Override
  public ClusterMetadata metadata() {
    return metadata;
  }

  @Override
  public boolean isAlive(Member member) {
    return true;
  }

  @Override
  public long epochOf(Member member) {
    return metadata.epoch();
  }

  @Override
  public Cancellable addListener(MetadataListener listener) {
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  @Override
  public Cancellable addLivenessListener(LivenessListener listener) {
    livenessListeners.add(listener);
    return () -> livenessListeners.remove(listener);
  }
}
