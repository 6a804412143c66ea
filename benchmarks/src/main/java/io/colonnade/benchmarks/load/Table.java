package io.colonnade.benchmarks.load;

/** The tables of the workloads. */
public enum Table {
  PERSON(
      "id text PRIMARY KEY, name text, email text, age int, balance bigint, score double, active boolean"),
  EVENT("stream text, seq int, name text, amount bigint, weight double, PRIMARY KEY (stream, seq)"),
  QUEUE("stream text, seq int, name text, amount bigint, weight double, PRIMARY KEY (stream, seq)"),
  IMAGE("id text PRIMARY KEY, body blob"),
  CLAIM("id text PRIMARY KEY, owner text"),
  TALLY("id text PRIMARY KEY, hits counter");

  private final String columns;

  Table(String columns) {
    this.columns = columns;
  }

  String creation() {
    return "CREATE TABLE IF NOT EXISTS bench." + name() + " (" + columns + ")";
  }
}
