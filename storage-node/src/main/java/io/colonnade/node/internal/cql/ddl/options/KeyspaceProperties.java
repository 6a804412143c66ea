package io.colonnade.node.internal.cql.ddl.options;

import io.colonnade.node.internal.cql.parse.Syntax;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.ring.ReplicationStrategy;
import io.colonnade.protocol.ring.ReplicationStrategy.NetworkTopology;
import io.colonnade.protocol.ring.ReplicationStrategy.Simple;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The {@code WITH} clause of {@code CREATE KEYSPACE} and {@code ALTER KEYSPACE}. */
public final class KeyspaceProperties {
  private static final String REPLICATION = "replication";
  private static final String DURABLE_WRITES = "durable_writes";
  private static final String FACTOR = "replication_factor";
  private static final String SIMPLE = "SimpleStrategy";
  private static final Rule FACTOR_RULE = Rule.between(0, 999_999);
  private static final ClassOption CLASS =
      new ClassOption(
          REPLICATION, "org.apache.cassandra.locator", Set.of(SIMPLE, "NetworkTopologyStrategy"));

  private final Properties properties;
  private final Map<String, Integer> nodesByDatacenter;

  /** {@code nodesByDatacenter} counts the members of each data center of the cluster. */
  public KeyspaceProperties(Properties properties, Map<String, Integer> nodesByDatacenter) {
    properties.requireOnly(Set.of(REPLICATION, DURABLE_WRITES));
    this.properties = properties;
    this.nodesByDatacenter = nodesByDatacenter;
  }

  public @Nullable Boolean durableWrites() {
    return properties.has(DURABLE_WRITES) ? Boolean.valueOf(properties.flag(DURABLE_WRITES)) : null;
  }

  /**
   * The replication asked for, or null if the clause has none.
   *
   * @param previous that of a keyspace being altered, which fills in what the clause leaves out
   */
  public @Nullable ReplicationStrategy replication(@Nullable ReplicationStrategy previous) {
    if (!properties.has(REPLICATION)) {
      return null;
    }
    SortedMap<String, String> options = properties.map(REPLICATION);
    if (options.getOrDefault("class", "").endsWith("LocalStrategy")) {
      throw CqlException.invalid("LocalStrategy is only for the system keyspaces");
    }
    String fallback = previous instanceof Simple simple ? Integer.toString(simple.factor()) : "1";
    if (CLASS.removeFrom(options).equals(SIMPLE)) {
      Rule.checkAll(SIMPLE, options, Map.of(FACTOR, FACTOR_RULE));
      return new Simple(Integer.parseInt(options.getOrDefault(FACTOR, fallback)));
    }
    if (options.isEmpty()) {
      options.put(FACTOR, fallback);
    }
    return byDatacenter(options, previous);
  }

  /** A plain {@code replication_factor} is for each data center that has no factor yet. */
  private NetworkTopology byDatacenter(
      Map<String, String> options, @Nullable ReplicationStrategy previous) {
    Map<String, Integer> factors = new TreeMap<>();
    options.forEach(
        (name, factor) -> factors.put(name, Integer.valueOf(FACTOR_RULE.check(name, factor))));
    Integer everywhere = factors.remove(FACTOR);
    if (everywhere != null) {
      if (previous instanceof NetworkTopology old) {
        old.factors().forEach(factors::putIfAbsent);
      }
      nodesByDatacenter.keySet().forEach(datacenter -> factors.putIfAbsent(datacenter, everywhere));
    }
    factors.values().removeIf(factor -> factor == 0);
    String known = String.join(", ", nodesByDatacenter.keySet());
    if (factors.isEmpty()) {
      throw CqlException.config(
          "NetworkTopologyStrategy needs replicas in at least one data center: " + known);
    }
    for (String datacenter : factors.keySet()) {
      if (!nodesByDatacenter.containsKey(datacenter)) {
        throw CqlException.config(
            "Unknown data center '"
                + Syntax.abbreviate(datacenter)
                + "'. The cluster has: "
                + known);
      }
    }
    return new NetworkTopology(factors);
  }

  /** Warns of each factor that is higher than the number of nodes that could hold it. */
  public List<String> warnings(String keyspace, @Nullable ReplicationStrategy replication) {
    List<String> warnings = new ArrayList<>();
    String warning = "Keyspace " + keyspace + " asks for %d replicas, but %s has only %d node(s)";
    if (replication instanceof NetworkTopology) {
      nodesByDatacenter.forEach(
          (datacenter, nodes) -> {
            if (replication.factorIn(datacenter) > nodes) {
              warnings.add(warning.formatted(replication.factorIn(datacenter), datacenter, nodes));
            }
          });
    } else if (replication != null) {
      int nodes = nodesByDatacenter.values().stream().mapToInt(Integer::intValue).sum();
      if (replication.totalFactor() > nodes) {
        warnings.add(warning.formatted(replication.totalFactor(), "the cluster", nodes));
      }
    }
    return warnings;
  }
}
