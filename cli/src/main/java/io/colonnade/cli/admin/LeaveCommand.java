package io.colonnade.cli.admin;

import io.colonnade.cli.common.ExitCode;
import io.colonnade.cli.common.Progress;
import io.colonnade.driver.Row;
import io.colonnade.driver.Session;
import java.util.List;
import java.util.UUID;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Takes a node out of the cluster, and waits until the others hold its ranges. */
public abstract class LeaveCommand extends AdminCommand {
  /** For a node that is up. */
  @Command(
      name = "decommission",
      description = "Hand a running node's data to the others, and stop it.")
  public static final class Decommission extends LeaveCommand {
    public Decommission() {
      super("CALL system.decommission(?)");
    }
  }

  /** For a node that will not come back. */
  @Command(
      name = "remove",
      description = "Give up a dead node, and copy its ranges from their other replicas.")
  public static final class Remove extends LeaveCommand {
    public Remove() {
      super("CALL system.remove(?)");
    }
  }

  private final String call;

  @Parameters(paramLabel = "NODE", description = "Its address or host id, as status shows them.")
  private String node = "";

  private LeaveCommand(String call) {
    this.call = call;
  }

  @Override
  final int run(Session session, Report report) {
    UUID hostId = Views.hostId(session, node);
    session.execute(call, hostId.toString());
    List<Row> nodes = Views.nodes(session);
    try (Progress progress = new Progress(err())) {
      while (nodes.stream().anyMatch(row -> hostId.equals(row.getUuid("host_id")))) {
        progress.show(streamed(session), "moving the ranges of " + node);
        Views.pauseBeforeNextLook();
        nodes = Views.nodes(session);
      }
    }
    err().println(node + " has left the cluster.");
    report.add("nodes", nodes);
    return ExitCode.OK;
  }

  private static double streamed(Session session) {
    return Views.runningJobs(session).stream()
        .filter(job -> "STREAMING".equalsIgnoreCase(job.getString("kind")))
        .mapToDouble(job -> job.getDouble("progress"))
        .average()
        .orElse(Double.NaN);
  }
}
