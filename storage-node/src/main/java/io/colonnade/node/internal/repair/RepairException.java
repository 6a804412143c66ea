package io.colonnade.node.internal.repair;

/** A job cannot go on for now, for a reason that an operator can read. It is not a bug. */
final class RepairException extends RuntimeException {
  private final boolean staleEpoch;

  RepairException(String reason) {
    this(reason, false);
  }

  RepairException(String reason, boolean staleEpoch) {
    super(reason, null, false, false);
    this.staleEpoch = staleEpoch;
  }

  static boolean isStaleEpoch(Throwable failure) {
    return Steps.causeOf(failure) instanceof RepairException refused && refused.staleEpoch;
  }
}
