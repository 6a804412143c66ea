package io.colonnade.benchmarks;

import io.colonnade.benchmarks.load.Workload;

/**
 * One side of a comparison: a workload, sent by one driver to one server.
 *
 * @param size the number of lines, columns or the like, for a workload that comes in sizes
 * @param paced whether it is sent at half the rate that Cassandra reaches flat out
 */
record Trial(Server server, boolean apacheDriver, Workload workload, int size, boolean paced) {
  static Trial apache(Server server, Workload workload) {
    return new Trial(server, true, workload, 0, false);
  }

  static Trial colonnade(Server server, Workload workload) {
    return new Trial(server, false, workload, 0, false);
  }

  Trial atHalfRate() {
    return new Trial(server, apacheDriver, workload, size, true);
  }

  Trial sized(int newSize) {
    return new Trial(server, apacheDriver, workload, newSize, paced);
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
        + (size == 0 ? "" : " " + size)
        + (paced ? ", paced" : "");
  }
}
