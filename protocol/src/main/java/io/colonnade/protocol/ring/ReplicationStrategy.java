package io.colonnade.protocol.ring;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** How many replicas a keyspace has, and where. Strategies compare by value. */
public sealed interface ReplicationStrategy {
  /** The number of replicas in all data centers together. */
  int totalFactor();

  /** The number of replicas that a level local to this data center counts on. */
  int factorIn(String datacenter);

  /** The {@code replication} map as {@code system_schema.keyspaces} shows it. */
  SortedMap<String, String> options();

  /**
   * Reads a {@code replication} map from {@code system_schema.keyspaces}. The result is empty for
   * any other class, and for factors that are not plain numbers.
   */
  static Optional<ReplicationStrategy> fromOptions(Map<String, String> options) {
    String className = options.getOrDefault("class", "");
    SortedMap<String, Integer> factors = new TreeMap<>();
    for (Map.Entry<String, String> option : options.entrySet()) {
      if (option.getValue().matches("\\d{1,9}")) {
        factors.put(option.getKey(), Integer.valueOf(option.getValue()));
      } else if (!option.getKey().equals("class")) {
        return Optional.empty();
      }
    }
    if (className.equals(Simple.CLASS_NAME)) {
      return Optional.ofNullable(factors.get("replication_factor")).map(Simple::new);
    }
    return className.equals(NetworkTopology.CLASS_NAME)
        ? Optional.of(new NetworkTopology(factors))
        : Optional.empty();
  }

  /** The next {@code factor} nodes around the ring, wherever they stand. */
  record Simple(int factor) implements ReplicationStrategy {
    public static final String CLASS_NAME = "org.apache.cassandra.locator.SimpleStrategy";

    @Override
    public int totalFactor() {
      return factor;
    }

    @Override
    public int factorIn(String datacenter) {
      return factor;
    }

    @Override
    public SortedMap<String, String> options() {
      return new TreeMap<>(
          Map.of("class", CLASS_NAME, "replication_factor", Integer.toString(factor)));
    }
  }

  /** A factor for each data center, spread there over as many racks as possible. */
  record NetworkTopology(Map<String, Integer> factors) implements ReplicationStrategy {
    public static final String CLASS_NAME = "org.apache.cassandra.locator.NetworkTopologyStrategy";

    public NetworkTopology {
      factors = Collections.unmodifiableSortedMap(new TreeMap<>(factors));
    }

    @Override
    public int totalFactor() {
      int total = 0;
      for (int factor : factors.values()) {
        total += factor;
      }
      return total;
    }

    @Override
    public int factorIn(String datacenter) {
      return factors.getOrDefault(datacenter, 0);
    }

    @Override
    public SortedMap<String, String> options() {
      SortedMap<String, String> options = new TreeMap<>();
      factors.forEach((datacenter, factor) -> options.put(datacenter, factor.toString()));
      options.put("class", CLASS_NAME);
      return options;
    }
  }
}
