package io.colonnade.driver;

import java.util.List;

/** The cluster's nodes and the placement of data on them, as the session last learned it. */
public interface Ring {
  /** The name that the cluster gives itself. */
  String clusterName();

  /** The data center that requests go to. */
  String localDataCenter();

  /** Every node, in every data center. */
  List<NodeInfo> nodes();

  /** Whether the session holds a working connection to the node at this moment. */
  boolean isConnected(NodeInfo node);

  /** Ranges in ascending order that cover every token once. Each has one set of replicas. */
  List<TokenRange> ranges();

  /** The nodes that hold a token's data, or none if the keyspace or its placement is unknown. */
  List<NodeInfo> replicas(String keyspace, long token);
}
