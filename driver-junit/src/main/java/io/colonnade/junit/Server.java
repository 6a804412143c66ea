package io.colonnade.junit;

import io.colonnade.driver.Replication;
import io.colonnade.driver.Ring;
import io.colonnade.driver.Session;
import io.colonnade.node.LocalCluster;
import org.jspecify.annotations.Nullable;

/** A cluster that tests run on, with a session of its own for making and dropping keyspaces. */
final class Server extends Resource {
  private static final int MAX_COPIES = 3;

  private final String contactPoint;
  private final @Nullable LocalCluster cluster;
  private final Session session;

  private Server(String contactPoint, @Nullable LocalCluster cluster) {
    this.contactPoint = contactPoint;
    this.cluster = cluster;
    this.session = Session.connect(contactPoint);
  }

  static Server running(String contactPoint) {
    return new Server(contactPoint, null);
  }

  static Server embedded(int nodes) {
    LocalCluster cluster = LocalCluster.start(nodes);
    return new Server(cluster.contactPoint(), cluster);
  }

  @Nullable LocalCluster cluster() {
    return cluster;
  }

  Replication replication() {
    Ring ring = session.ring();
    long local =
        ring.nodes().stream()
            .filter(node -> node.dataCenter().equals(ring.localDataCenter()))
            .count();
    return Replication.factor((int) Math.min(MAX_COPIES, local));
  }

  /** Creates a keyspace, and returns a new session that has it as its default. */
  Session open(String keyspace) {
    session.keyspace(keyspace).createIfAbsent(replication());
    return Session.builder().contactPoints(contactPoint).keyspace(keyspace).build();
  }

  void drop(String keyspace) {
    session.keyspace(keyspace).drop();
  }

  @Override
  public void close() {
    try (LocalCluster embedded = cluster) {
      session.close();
    }
  }
}
