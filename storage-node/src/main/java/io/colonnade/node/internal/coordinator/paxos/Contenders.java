package io.colonnade.node.internal.coordinator.paxos;

import io.colonnade.node.internal.coordinator.paxos.SerialStep.Verdict;
import io.colonnade.node.internal.data.PartitionKey;
import io.colonnade.node.internal.env.Callback;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Lines up one loop's serial steps by partition, so that they take turns in order of arrival and do
 * not duel. Neighbours in a line that can share a round do, so a hot key costs few rounds.
 */
final class Contenders {
  private static final int MAX_IN_ONE_ROUND = 256;

  /** A table's id outlasts its truncation. */
  record Key(UUID tableId, PartitionKey partition) {}

  /** A step that waits for its verdict. */
  record Contender(SerialStep step, long deadlineNanos, Callback<Verdict> callback) {}

  /** There is a line, if only an empty one, for as long as a round is under way. */
  private final Map<Key, Deque<Contender>> lines = new HashMap<>();

  /** Returns true if there was no line, so that the caller must begin a turn. */
  boolean enter(Key key, Contender contender) {
    boolean first = !lines.containsKey(key);
    lineAt(key).add(contender);
    return first;
  }

  /** Takes those whose turn it is. If there are none, the line is closed. */
  List<Contender> nextTurn(Key key) {
    Deque<Contender> line = lineAt(key);
    List<Contender> turn = new ArrayList<>(1);
    while (!line.isEmpty()
        && turn.size() < MAX_IN_ONE_ROUND
        && (turn.isEmpty() || turn.get(0).step.canShareRoundWith(line.element().step))) {
      turn.add(line.remove());
    }
    if (turn.isEmpty()) {
      lines.remove(key);
    }
    return turn;
  }

  /** Gives those that a round left undecided their places back. */
  void putBack(Key key, List<Contender> undecided) {
    for (int i = undecided.size() - 1; i >= 0; i--) {
      lineAt(key).addFirst(undecided.get(i));
    }
  }

  private Deque<Contender> lineAt(Key key) {
    return lines.computeIfAbsent(key, unused -> new ArrayDeque<>(2));
  }
}
