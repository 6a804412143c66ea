package io.colonnade.it.harness;

import com.google.common.net.HostAndPort;
import io.colonnade.driver.Replication;
import io.colonnade.driver.Session;
import java.net.InetSocketAddress;
import java.util.Locale;
import java.util.UUID;

/** One of the two shared servers, as one test class sees it. It is started on first use. */
public final class Server implements AutoCloseable {
  enum Kind {
    NODE,
    CASSANDRA
  }

  private static final int MAX_PREFIX_LENGTH = 24;

  private final Kind kind;
  private final String keyspace;
  private boolean created;

  Server(Kind kind, Class<?> test) {
    String prefix = test.getSimpleName().toLowerCase(Locale.ROOT);
    this.kind = kind;
    this.keyspace =
        prefix.substring(0, Math.min(prefix.length(), MAX_PREFIX_LENGTH))
            + "_"
            + UUID.randomUUID().toString().substring(0, 8);
  }

  public boolean isCassandra() {
    return kind == Kind.CASSANDRA;
  }

  /** As {@code host:port}. The data center is {@code datacenter1}. */
  public String contactPoint() {
    return isCassandra() ? SharedServers.cassandra() : SharedServers.node();
  }

  public InetSocketAddress address() {
    HostAndPort point = HostAndPort.fromString(contactPoint());
    return new InetSocketAddress(point.getHost(), point.getPort());
  }

  /** A session that all classes share, with a generous timeout. Do not close it. */
  public Session session() {
    return SharedServers.session(contactPoint());
  }

  /** One copy on every node. */
  public Replication replication() {
    return Replication.factor(isCassandra() ? 1 : 3);
  }

  /** The name of this class's keyspace, which exists once this returns. It needs no quotes. */
  public synchronized String keyspace() {
    if (!created) {
      session().keyspace(keyspace).createIfAbsent(replication());
      created = true;
    }
    return keyspace;
  }

  @Override
  public synchronized void close() {
    if (created) {
      session().keyspace(keyspace).drop();
    }
  }

  @Override
  public String toString() {
    return kind.name().toLowerCase(Locale.ROOT);
  }
}
