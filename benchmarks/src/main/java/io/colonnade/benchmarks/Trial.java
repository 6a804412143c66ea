package io.colonnade.benchmarks;

import io.colonnade.benchmarks.load.Workload;

/**
 * One side of a comparison: a workload, sent by one driver to one server.
 *
 * @param paced whether it is sent at half the rate that Cassandra reaches flat out
 */
record Trial(Server server, boolean apacheDriver, Workload workload, boolean paced) {
  static Trial apache(Server server, Workload workload) {
    return new Trial(server, true, workload, false);
  }

  static Trial colonnade(Server server, Workload workload) {
    return new Trial(server, false, workload, false);
  }

  Trial atHalfRate() {
    return new Trial(server, apacheDriver, workload, true);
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
        + workload
        + (paced ? ", paced" : "");
  }
}
