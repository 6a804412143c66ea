package io.colonnade.node.sim;

/** Where a simulated cluster's nodes stand, and how its keyspace is spread over them. */
enum Layout {
  ONE_RACK,
  THREE_RACKS,
  TWO_DATA_CENTERS;

  /** Starts the next node, or one in the place of {@code replaced}. */
  SimNode addNode(SimCluster cluster, SimNode replaced) {
    if (replaced != null) {
      return cluster.add(
          replaced.settings().datacenter(), replaced.settings().rack(), replaced.hostId());
    }
    int number = cluster.nodes().size();
    return cluster.add(
        this == TWO_DATA_CENTERS && number % 3 == 2 ? "west" : "east",
        this == THREE_RACKS ? "rack" + number % 3 : "rack0",
        null);
  }

  String replication(int factor) {
    String byPlace = "{'class': 'NetworkTopologyStrategy', ";
    return switch (this) {
      case ONE_RACK -> "{'class': 'SimpleStrategy', 'replication_factor': " + factor + "}";
      case THREE_RACKS -> byPlace + "'east': " + factor + "}";
      case TWO_DATA_CENTERS -> byPlace + "'east': " + (factor - 1) + ", 'west': 1}";
    };
  }
}
