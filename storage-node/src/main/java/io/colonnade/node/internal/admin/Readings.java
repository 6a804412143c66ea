package io.colonnade.node.internal.admin;

import static io.colonnade.node.internal.admin.Reading.count;
import static io.colonnade.node.internal.admin.Reading.level;

import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.coordinator.Coordinators;
import io.colonnade.node.internal.coordinator.Tally;
import io.colonnade.node.internal.replica.Replica;
import io.colonnade.node.internal.transport.CqlServer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/** The numbers that a node publishes, apart from those of requests and jobs. */
final class Readings {
  private Readings() {}

  static List<Reading> of(
      Cluster cluster, CqlServer clients, Replica replica, Coordinators coordinators) {
    LongSupplier up = () -> cluster.metadata().members().stream().filter(cluster::isAlive).count();
    List<Reading> readings =
        new ArrayList<>(
            List.of(
                level("members", "Members known", () -> cluster.metadata().members().size()),
                level("members_up", "Members that answer", up),
                level("client_connections", "Client connections", clients::connectionCount),
                level("client_memory_bytes", "Bytes held for clients", clients::memoryUsed),
                level(
                    "write_queue_bytes",
                    "Bytes waiting for the disk",
                    replica.writer()::queuedBytes),
                level("hint_bytes", "Bytes of hints kept", coordinators::hintBytes)));
    for (Tally.Event event : Tally.Event.values()) {
      readings.add(counted(event, () -> coordinators.tally().count(event)));
    }
    return List.copyOf(readings);
  }

  private static Reading counted(Tally.Event event, LongSupplier value) {
    return switch (event) {
      case READ_REPAIR -> count("read_repairs", "Read repairs", value);
      case BACKGROUND_CHECK -> count("read_checks", "Checks after reads at ONE", value);
      case BACKGROUND_CHECK_DROPPED ->
          count("read_checks_dropped", "Checks dropped under load", value);
      case HINT_STORED -> count("hints_stored", "Hints stored", value);
      case HINT_DROPPED -> count("hints_dropped", "Hints dropped for lack of room", value);
      case CONTENTION -> count("paxos_contentions", "Paxos rounds lost", value);
    };
  }
}
