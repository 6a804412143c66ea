package io.colonnade.benchmarks.load;

/** What a client sends. {@link LoadClient} says where each is defined. */
public enum Workload {
  READ(Table.PERSON),
  READ_AT_ONE(Table.PERSON),
  BLOCKING_READ(Table.PERSON),
  WRITE(Table.PERSON),
  HALF_AND_HALF(Table.PERSON),
  SLICE(Table.EVENT),
  REVERSED_SLICE(Table.EVENT),
  TOMBSTONE_SLICE(Table.QUEUE),
  SCAN(Table.PERSON),
  READ_BLOB(Table.IMAGE),
  WRITE_BLOB(Table.IMAGE),
  CONDITIONAL_INSERT(Table.CLAIM),
  COUNTER(Table.TALLY),
  MAPPED_SAVE(Table.PERSON),
  MAPPED_FIND(Table.PERSON),
  MAPPED_SLICE(Table.EVENT),
  MAPPED_ZIPFIAN(Table.PERSON),
  /** Any {@link io.colonnade.benchmarks.feature.Variant}. */
  FEATURE(Table.PERSON);

  private final Table table;

  Workload(Table table) {
    this.table = table;
  }

  /** The table that must be filled before it runs. */
  public Table table() {
    return table;
  }
}
