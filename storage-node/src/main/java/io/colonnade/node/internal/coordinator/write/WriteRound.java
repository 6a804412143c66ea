package io.colonnade.node.internal.coordinator.write;

import io.colonnade.node.internal.coordinator.round.Operation;
import io.colonnade.node.internal.coordinator.round.Plan;
import io.colonnade.node.internal.coordinator.round.Round;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.node.internal.replica.Requests.Write;
import io.colonnade.protocol.Consistency;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Takes an update to every live replica, and leaves a hint for each that does not confirm it. */
public abstract class WriteRound extends Round<Nothing> {
  private final Operation<?> operation;
  private final Hints hints;
  private final Partition update;

  protected WriteRound(Operation<?> operation, Plan plan, Hints hints, Partition update) {
    super(operation, plan);
    this.operation = operation;
    this.hints = hints;
    this.update = update;
  }

  /** Whether the client has been told that nothing was done, which a hint would make untrue. */
  protected boolean wasRefused() {
    return false;
  }

  /** The hints are on disk, or could not be stored. */
  protected void onHinted(boolean stored) {}

  @Override
  protected final void onEnd() {
    // This node's own disk has just failed the write, so it is no place for a hint to itself.
    long missed = plan.everyone() & ~answered() & ~plan.self();
    if (missed == 0 || wasRefused()) {
      onHinted(false);
      return;
    }
    List<UUID> targets = new ArrayList<>();
    for (; missed != 0; missed &= missed - 1) {
      targets.add(plan.member(missed).hostId());
    }
    Write write = new Write(plan.table().storageId(), List.of(update));
    hints.store(targets, operation.begunEpoch(), write, this::onHinted);
  }

  /** Whether a write on this plan may go ahead with no live replica. */
  static boolean hintSuffices(Plan plan, Hints hints) {
    return plan.level() == Consistency.ANY && hints.areOn() && !plan.members().isEmpty();
  }
}
