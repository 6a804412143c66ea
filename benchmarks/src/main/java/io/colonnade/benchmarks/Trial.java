package io.colonnade.benchmarks;

import io.colonnade.benchmarks.feature.Feature;
import io.colonnade.benchmarks.feature.Variant;
import io.colonnade.benchmarks.load.Workload;
import org.jspecify.annotations.Nullable;

/**
 * One side of a comparison: a workload, sent by one driver to one server.
 *
 * @param variant which feature it is, if the workload is one
 * @param paced whether it is sent at half the rate that Cassandra reaches flat out
 */
record Trial(
    Server server,
    boolean apacheDriver,
    Workload workload,
    @Nullable Variant variant,
    boolean paced) {
  static Trial apache(Server server, Workload workload) {
    return new Trial(server, true, workload, null, false);
  }

  static Trial colonnade(Server server, Workload workload) {
    return new Trial(server, false, workload, null, false);
  }

  Trial atHalfRate() {
    return new Trial(server, apacheDriver, workload, variant, true);
  }

  static Trial feature(Server server, Variant variant) {
    return new Trial(server, false, Workload.FEATURE, variant, false);
  }

  /** Whether it leaves the server compacting for long after, and so runs last, with no warm-up. */
  boolean isHeavy() {
    return workload == Workload.WRITE_BLOB
        || (variant != null && variant.feature() == Feature.OBJECT);
  }

  /** The trial that sets the rate of this one, if it is paced. */
  Trial paceSetter() {
    return apache(Server.CASSANDRA, workload);
  }

  @Override
  public String toString() {
    return server
        + ", "
        + (apacheDriver ? "Apache" : "Colonnade")
        + " driver, "
        + (variant == null ? workload : variant)
        + (paced ? ", paced" : "");
  }
}
