package io.colonnade.junit;

import io.colonnade.driver.Keyspace;
import io.colonnade.driver.Session;
import io.colonnade.mapper.Mapper;
import io.colonnade.node.LocalCluster;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;

/** One test's keyspace, and the objects that lead to it. */
final class Sandbox extends Resource {
  static final Set<Class<?>> TYPES =
      Set.of(Session.class, Mapper.class, Keyspace.class, LocalCluster.class);

  private final Server server;
  private final boolean ownsServer;
  private final String keyspace = "test_" + UUID.randomUUID().toString().replace("-", "");
  private final Session session;
  private final Mapper mapper;

  Sandbox(Server server, boolean ownsServer) {
    this.server = server;
    this.ownsServer = ownsServer;
    this.session = server.open(keyspace);
    this.mapper =
        Mapper.builder(session).keyspace(keyspace).createSchema(server.replication()).build();
  }

  /** The object of one of the {@link #TYPES}. */
  Object get(Class<?> type) {
    if (type == Session.class) {
      return session;
    }
    if (type == Mapper.class) {
      return mapper;
    }
    if (type == Keyspace.class) {
      return session.keyspace(keyspace);
    }
    LocalCluster cluster = server.cluster();
    if (!ownsServer || cluster == null) {
      throw new ExtensionConfigurationException(
          "A LocalCluster belongs to one test. Ask for it in a test method, a @BeforeEach method or an instance field.");
    }
    return cluster;
  }

  @Override
  public void close() {
    session.close();
    if (!ownsServer) {
      server.drop(keyspace);
    }
  }
}
