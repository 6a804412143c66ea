package io.colonnade.node.sim;

/** Clients of one kind, with the check of what they were told. Checks throw AssertionError. */
interface Workload {
  /** Every table purges after this, so that runs are long enough for it. */
  String TABLE_OPTIONS = " WITH gc_grace_seconds = 4";

  void createTables();

  /** Starts one request, and does not wait for it. */
  void issue();

  /** On a healed and converged cluster: reads everything back, and shows that writes work. */
  void finish();
}
