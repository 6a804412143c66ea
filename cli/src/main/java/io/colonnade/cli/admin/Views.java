package io.colonnade.cli.admin;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import io.colonnade.cli.common.CommandFailure;
import io.colonnade.driver.Row;
import io.colonnade.driver.Session;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/** Reads the node's views of its cluster. */
final class Views {
  static final String JOBS =
      "SELECT address, id, kind, subject, state, progress, bytes, error FROM system_views.jobs";

  private static final Duration POLL_INTERVAL = Duration.ofMillis(200);

  private Views() {}

  static List<Row> nodes(Session session) {
    return session
        .execute(
            "SELECT address, alive, state, data_center, rack, owns, voter, host_id FROM system_views.nodes")
        .stream()
        .sorted(comparing(row -> String.valueOf(row.getString("address"))))
        .toList();
  }

  /** Finds a node by its address or its host id. */
  static UUID hostId(Session session, String node) {
    List<Row> nodes = nodes(session);
    for (Row row : nodes) {
      UUID hostId = requireNonNull(row.getUuid("host_id"));
      if (node.equals(row.getString("address")) || node.equalsIgnoreCase(hostId.toString())) {
        return hostId;
      }
    }
    throw new CommandFailure(
        "No node has the address or host id %s. The nodes are %s."
            .formatted(node, nodes.stream().map(row -> row.getString("address")).toList()));
  }

  static List<Row> runningJobs(Session session) {
    return session.execute(JOBS).stream().filter(Views::isRunning).toList();
  }

  static boolean isRunning(Row job) {
    return "RUNNING".equals(job.getString("state"));
  }

  static void pauseBeforeNextLook() {
    Uninterruptibles.sleepUninterruptibly(POLL_INTERVAL);
  }
}
