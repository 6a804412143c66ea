package io.colonnade.node.sim;

import static io.colonnade.protocol.Consistency.ONE;
import static io.colonnade.protocol.Consistency.QUORUM;

import io.colonnade.node.internal.schema.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Schema changes under the other workloads' feet, and a table that is truncated, dropped and
 * created again while it is written. No row may outlive its table, and no acknowledged column may
 * be missing.
 */
final class SchemaWorkload implements Workload {
  private static final String CREATE =
      "CREATE TABLE IF NOT EXISTS sim.scratch (k bigint PRIMARY KEY)" + TABLE_OPTIONS;

  private final SimCluster cluster;
  private final Set<Long> answered = new HashSet<>();
  private final Set<Long> wipedOut = new HashSet<>();
  private final List<String> columns = new ArrayList<>();
  private long last;

  SchemaWorkload(SimCluster cluster) {
    this.cluster = cluster;
  }

  @Override
  public void createTables() {
    cluster.require(CREATE, ONE);
  }

  @Override
  public void issue() {
    long number = ++last;
    switch (cluster.simulator().random().nextInt(12)) {
      case 0 -> wipe("TRUNCATE sim.scratch");
      case 1 -> wipe("DROP TABLE sim.scratch");
      case 2, 3 -> cluster.execute(CREATE, ONE, outcome -> {});
      case 4 -> addColumn("extra" + number);
      default ->
          cluster.execute(
              "INSERT INTO sim.scratch (k) VALUES (" + number + ")",
              ONE,
              outcome -> answered.add(number));
    }
  }

  private void wipe(String cql) {
    Set<Long> earlier = Set.copyOf(answered);
    cluster.execute(
        cql,
        ONE,
        outcome -> {
          if (outcome.succeeded()) {
            wipedOut.addAll(earlier);
          }
        });
  }

  private void addColumn(String name) {
    cluster.execute(
        "ALTER TABLE sim.cells ADD " + name + " int",
        ONE,
        outcome -> {
          if (outcome.succeeded()) {
            columns.add(name);
          }
        });
  }

  @Override
  public void finish() {
    cluster.require(CREATE, ONE);
    for (List<Long> row : cluster.require("SELECT k FROM sim.scratch", QUORUM).numbers()) {
      if (wipedOut.contains(row.get(0))) {
        throw new AssertionError("Row " + row.get(0) + " outlived its table");
      }
    }
    for (SimNode node : cluster.nodes()) {
      Table table = node.metadata().schema().requireTable("sim", "cells");
      if (!columns.stream().allMatch(name -> table.column(name) != null)) {
        throw new AssertionError(node + " lacks one of the columns " + columns);
      }
    }
  }
}
