package io.colonnade.cli.admin;

import io.colonnade.cli.common.CommandFailure;
import io.colonnade.cli.common.ConnectedCommand;
import io.colonnade.cli.common.ExitCode;
import io.colonnade.driver.InvalidQueryException;
import io.colonnade.driver.Session;
import java.io.IOException;
import picocli.CommandLine.Option;

/** A command on the node's own views and procedures. Its result is for people, or JSON. */
abstract class AdminCommand extends ConnectedCommand {
  @Option(names = "--json", description = "Print the result as one JSON object.")
  private boolean json;

  @Override
  protected final int run(Session session) throws IOException {
    try {
      session.execute("SELECT host_id FROM system_views.nodes LIMIT 1");
    } catch (InvalidQueryException e) {
      throw new CommandFailure(
          ExitCode.FAILED, "This command needs Colonnade's nodes. For Cassandra, use nodetool.", e);
    }
    Report report = new Report();
    int exitCode = run(session, report);
    if (json) {
      report.printJson(out());
    } else {
      report.printTables(out());
    }
    return exitCode;
  }

  abstract int run(Session session, Report report);
}
