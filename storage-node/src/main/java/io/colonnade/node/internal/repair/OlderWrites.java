package io.colonnade.node.internal.repair;

import io.colonnade.node.internal.data.PartitionKey;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.schema.Table;

/** What a purge needs from this node's coordinators. Callbacks run on the loop that asked. */
public interface OlderWrites {
  /** Says whether every request, hint and logged batch begun before the epoch has ended. */
  void settled(Loop loop, long epoch, Callback<Boolean> callback);

  /** Commits an empty Paxos update on every replica, so that no earlier one is ever sent again. */
  void supersede(Loop loop, Table table, PartitionKey key, Callback<Nothing> callback);
}
