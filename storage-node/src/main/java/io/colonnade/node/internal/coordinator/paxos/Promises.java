package io.colonnade.node.internal.coordinator.paxos;

import io.colonnade.node.internal.data.Findings;
import io.colonnade.node.internal.replica.paxos.PaxosState;
import io.colonnade.node.internal.replica.paxos.Promise;
import java.util.ArrayList;
import java.util.List;

/** What the replicas that promised a ballot know together. */
final class Promises {
  private final List<Promise> promises = new ArrayList<>(3);
  private PaxosState state = PaxosState.NONE;

  void add(Promise promise) {
    promises.add(promise);
    state = state.merge(promise.state());
  }

  PaxosState state() {
    return state;
  }

  /** Whether each of them had the last commit when it promised. */
  boolean allHoldLastCommit() {
    return promises.stream()
        .allMatch(p -> p.state().committed().ballot().equals(state.committed().ballot()));
  }

  boolean dataAgrees() {
    return promises.stream().allMatch(p -> p.findings().equals(promises.get(0).findings()));
  }

  /** Their data, merged. Unless it agrees, it must have been read for merging. */
  Findings findings(boolean reversed) {
    Findings merged = promises.get(0).findings();
    if (!dataAgrees()) {
      for (Promise promise : promises.subList(1, promises.size())) {
        merged = merged.merge(promise.findings(), reversed);
      }
    }
    return merged;
  }
}
