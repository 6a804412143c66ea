package io.colonnade.cli.admin;

import io.colonnade.cli.common.ExitCode;
import io.colonnade.cli.common.TableName;
import io.colonnade.driver.Result;
import io.colonnade.driver.Session;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Shows the placement of data. */
@Command(name = "ring", description = "Show the token ranges and their replicas.")
public final class RingCommand extends AdminCommand {
  private static final String RANGES =
      "SELECT keyspace_name, first_token, last_token, share, replicas, pending FROM system_views.ring";

  @Parameters(arity = "0..1", paramLabel = "KEYSPACE", description = "The default is all of them.")
  private @Nullable String keyspace;

  @Override
  int run(Session session, Report report) {
    Result ranges =
        keyspace == null
            ? session.execute(RANGES)
            : session.execute(
                RANGES + " WHERE keyspace_name = ?", TableName.keyspace(session, keyspace));
    if (ranges.first().isEmpty()) {
      err().println("No keyspace has ranges yet.");
    }
    report.add("ranges", ranges.all());
    return ExitCode.OK;
  }
}
