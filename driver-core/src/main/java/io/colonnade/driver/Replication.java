package io.colonnade.driver;

import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How many copies of its data a keyspace keeps, and where. */
public final class Replication {
  private final String strategy;
  private final SortedMap<String, Integer> factors;

  private Replication(String strategy, Map<String, Integer> factors) {
    this.strategy = strategy;
    this.factors = new TreeMap<>(factors);
    if (factors.isEmpty() || factors.values().stream().anyMatch(factor -> factor < 1)) {
      throw new IllegalArgumentException(
          "Replication needs at least one copy in each place that it names, but is "
              + factors
              + ".");
    }
  }

  /** This many copies in every data center that the cluster has now, spread over racks. */
  public static Replication factor(int copies) {
    return new Replication("NetworkTopologyStrategy", Map.of("replication_factor", copies));
  }

  /** The given number of copies in each named data center, spread over racks. */
  public static Replication perDataCenter(Map<String, Integer> copies) {
    return new Replication("NetworkTopologyStrategy", copies);
  }

  /** This many copies on consecutive nodes of the ring, whatever their data center and rack. */
  public static Replication simple(int copies) {
    return new Replication("SimpleStrategy", Map.of("replication_factor", copies));
  }

  /** The map literal that follows {@code WITH replication =} in CQL. */
  public String toCql() {
    StringBuilder cql = new StringBuilder("{'class': '").append(strategy).append('\'');
    factors.forEach(
        (name, copies) ->
            cql.append(", '").append(name.replace("'", "''")).append("': ").append(copies));
    return cql.append('}').toString();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Replication that
        && strategy.equals(that.strategy)
        && factors.equals(that.factors);
  }

  @Override
  public int hashCode() {
    return Objects.hash(strategy, factors);
  }

  @Override
  public String toString() {
    return toCql();
  }
}
