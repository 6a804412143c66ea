package io.colonnade.driver.internal.request;

import static java.util.Objects.requireNonNull;

import io.colonnade.driver.Batch;
import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.Idempotence;
import io.colonnade.driver.Options;
import io.colonnade.driver.RequestTimeout;
import io.colonnade.driver.Ring;
import io.colonnade.driver.SerialConsistency;
import io.colonnade.driver.Statement;
import io.colonnade.driver.Tracing;
import java.util.EnumSet;
import java.util.Set;

/** Merges the options of a batch's members into the batch's own, so that none is weakened. */
public final class BatchOptions {
  private BatchOptions() {}

  /**
   * The options to send a batch with.
   *
   * @param view those of the session view, which has every default
   */
  public static Options of(Batch batch, Options view, Ring ring) {
    Options inherited = view.with(batch.options());
    Set<ConsistencyLevel> levels = EnumSet.noneOf(ConsistencyLevel.class);
    if (batch.options().consistency() != null || batch.statements().isEmpty()) {
      levels.add(requireNonNull(inherited.consistency()));
    }
    boolean serial = batch.options().serialConsistency() == SerialConsistency.SERIAL;
    boolean allIdempotent = !batch.statements().isEmpty();
    Options merged = inherited;
    for (Statement member : batch.statements()) {
      Options own = member.options();
      levels.add(
          requireNonNull(own.consistency() != null ? own.consistency() : inherited.consistency()));
      serial |=
          (own.serialConsistency() != null
                  ? own.serialConsistency()
                  : inherited.serialConsistency())
              == SerialConsistency.SERIAL;
      allIdempotent &= own.idempotence() == Idempotence.IDEMPOTENT;
      merged = withCautionOf(own, merged);
    }
    merged =
        merged.with(
            Levels.strongest(levels, ring),
            serial ? SerialConsistency.SERIAL : SerialConsistency.LOCAL_SERIAL);
    return allIdempotent && batch.options().idempotence() == null
        ? merged.with(Idempotence.IDEMPOTENT)
        : merged;
  }

  private static Options withCautionOf(Options member, Options batch) {
    Options merged =
        member.idempotence() == Idempotence.NOT_IDEMPOTENT
            ? batch.with(Idempotence.NOT_IDEMPOTENT)
            : batch;
    RequestTimeout timeout = member.timeout();
    if (timeout != null
        && timeout.duration().compareTo(requireNonNull(merged.timeout()).duration()) > 0) {
      merged = merged.with(timeout);
    }
    return member.tracing() == Tracing.ON ? merged.with(Tracing.ON) : merged;
  }
}
