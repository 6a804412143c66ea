package io.colonnade.spring;

import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.SerialConsistency;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The {@code colonnade.*} properties. One that is not set leaves the driver's default.
 *
 * @param contactPoints Nodes to ask about the cluster, each a host or host:port. Defaults to
 *     127.0.0.1:9042.
 * @param uri Connection URI, such as colonnade://user@host1,host2/keyspace?consistency=ONE. It
 *     takes the place of contact-points, and other properties override its settings.
 * @param keyspace Keyspace of the entities that name none. Defaults to the keyspace in the URI.
 * @param localDataCenter Data center that requests go to. Defaults to that of the contact points.
 * @param username Role to log in as.
 * @param password Password of that role.
 * @param sslBundle Name of the SSL bundle that encrypts connections.
 * @param consistency Default consistency level. Defaults to LOCAL_QUORUM.
 * @param serialConsistency Default level at which conditional writes agree. Defaults to SERIAL.
 * @param timeout Default deadline of a request, over all its attempts.
 * @param pageSize Default number of rows that one request fetches.
 * @param schema What to do at startup when a table or column is missing.
 * @param replicationFactor Copies that a created keyspace keeps in each data center. Defaults to 3,
 *     or to the number of nodes in the smallest data center if that is less.
 * @param packages Packages to search for entities and DAOs. Defaults to the application's own.
 * @param embedded Nodes inside the application.
 */
@ConfigurationProperties("colonnade")
public record ColonnadeProperties(
    @DefaultValue List<String> contactPoints,
    @Nullable String uri,
    @Nullable String keyspace,
    @Nullable String localDataCenter,
    @Nullable String username,
    @Nullable String password,
    @Nullable String sslBundle,
    @Nullable ConsistencyLevel consistency,
    @Nullable SerialConsistency serialConsistency,
    @Nullable Duration timeout,
    @Nullable Integer pageSize,
    @DefaultValue("validate") SchemaAction schema,
    @Nullable Integer replicationFactor,
    @DefaultValue List<String> packages,
    @DefaultValue Embedded embedded) {

  /** What to do when a table or column is missing. Nothing is ever dropped or changed. */
  public enum SchemaAction {
    /** Fail, with the CQL that would add it. */
    VALIDATE,
    /** Add it to a keyspace that exists. */
    EXTEND,
    /** Add it, and create the keyspace too. */
    CREATE
  }

  /**
   * Nodes inside the application.
   *
   * @param enabled Whether to start nodes inside the application and connect to those. Needs
   *     io.colonnade:storage-node.
   * @param nodes Number of nodes to start.
   * @param data Folder that keeps a single node's data between runs. Defaults to a temporary one.
   */
  public record Embedded(
      @DefaultValue("false") boolean enabled, @DefaultValue("1") int nodes, @Nullable Path data) {}

  /** Leaves out the password, and the URI, which may hold one. */
  @Override
  public String toString() {
    return "ColonnadeProperties[contactPoints=%s, keyspace=%s, schema=%s, %s]"
        .formatted(contactPoints, keyspace, schema, embedded);
  }
}
