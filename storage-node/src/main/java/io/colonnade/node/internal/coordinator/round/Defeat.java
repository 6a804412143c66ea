package io.colonnade.node.internal.coordinator.round;

import io.colonnade.node.internal.cluster.Member;
import io.colonnade.node.internal.messaging.Failure;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorDetail;
import io.colonnade.protocol.error.ErrorDetail.ReplicaFailure;
import io.colonnade.protocol.error.WriteType;
import java.util.List;
import java.util.Map;

/** A round that too few replicas answered, and the errors that tell a client so. */
public record Defeat(Plan plan, long answered, long waitingFor, Map<Member, Failure> failures) {
  /** Whether every replica that was asked refused for overload, so that nothing was done. */
  public boolean isRefusal() {
    return answered == 0 && waitingFor == 0 && !failures.isEmpty() && allOverloaded();
  }

  public int received() {
    return plan.quorum().unmetBy(answered).count(answered);
  }

  public int required() {
    return plan.quorum().unmetBy(answered).needed();
  }

  public CqlException asReadError() {
    if (!failures.isEmpty() && allOverloaded()) {
      return asOverload("Read of");
    }
    List<ReplicaFailure> reasons = reasons();
    ErrorDetail detail =
        reasons.isEmpty()
            ? new ErrorDetail.ReadTimeout(plan.level(), received(), required(), answered != 0)
            : new ErrorDetail.ReadFailure(
                plan.level(), received(), required(), reasons.size(), reasons, answered != 0);
    return new CqlException(detail, describe("Read of", ""));
  }

  public CqlException asWriteError(WriteType type) {
    return asWriteError(type, 0, " It may have been applied.");
  }

  public CqlException asWriteError(WriteType type, int contentions, String outcome) {
    List<ReplicaFailure> reasons = reasons();
    ErrorDetail detail =
        reasons.isEmpty()
            ? new ErrorDetail.WriteTimeout(plan.level(), received(), required(), type, contentions)
            : new ErrorDetail.WriteFailure(
                plan.level(), received(), required(), reasons.size(), reasons, type);
    return new CqlException(detail, describe("Write to", outcome));
  }

  public CqlException asOverload(String action) {
    return CqlException.overloaded(describe(action, " Nothing was changed, so try again later."));
  }

  private boolean allOverloaded() {
    return failures.values().stream().allMatch(f -> f.kind() == Failure.Kind.OVERLOADED);
  }

  private List<ReplicaFailure> reasons() {
    return failures.entrySet().stream()
        .filter(entry -> entry.getValue().kind() == Failure.Kind.ERROR)
        .map(entry -> new ReplicaFailure(entry.getKey().cqlAddress().getAddress(), 0))
        .toList();
  }

  private String describe(String action, String outcome) {
    StringBuilder message =
        new StringBuilder(
            "%s %s at %s failed: %d of the %d replicas needed answered.%s"
                .formatted(action, plan.table(), plan.level(), received(), required(), outcome));
    failures.forEach((member, why) -> message.append("\n  " + member + "  " + why.detail()));
    for (long down = plan.quorum().voters() & ~plan.alive(); down != 0; down &= down - 1) {
      message.append("\n  ").append(plan.member(down)).append("  skipped, down");
    }
    return message.toString();
  }
}
