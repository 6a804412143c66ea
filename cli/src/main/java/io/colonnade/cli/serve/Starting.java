package io.colonnade.cli.serve;

import io.colonnade.cli.common.CommandFailure;
import io.colonnade.cli.common.ExitCode;
import java.util.function.Supplier;

/** A node that cannot start says why in its exception's message, which is all an operator needs. */
final class Starting {
  private Starting() {}

  static <T> T orExplain(Supplier<T> start) {
    try {
      return start.get();
    } catch (RuntimeException e) {
      String reason = e.getMessage() != null ? e.getMessage() : e.toString();
      throw new CommandFailure(ExitCode.FAILED, "Cannot start. " + reason, e);
    }
  }
}
