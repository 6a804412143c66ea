package io.colonnade.cli.admin;

import io.colonnade.cli.common.CommandFailure;
import io.colonnade.cli.common.ExitCode;
import io.colonnade.cli.common.Printable;
import io.colonnade.cli.common.Progress;
import io.colonnade.driver.Result;
import io.colonnade.driver.Row;
import io.colonnade.driver.Session;
import java.util.List;

/**
 * Starts a job on a node, and follows it to its end. The job goes on if this process is stopped.
 */
abstract class JobCommand extends AdminCommand {
  /** Calls the procedure that starts it. */
  abstract Result start(Session session);

  @Override
  final int run(Session session, Report report) {
    Row started = start(session).first().orElseThrow();
    Row job = look(session, started);
    try (Progress progress = new Progress(err())) {
      while (Views.isRunning(job)) {
        progress.show(
            job.getDouble("progress"), job.getString("kind") + " on " + job.getString("address"));
        Views.pauseBeforeNextLook();
        job = look(session, started);
      }
    }
    report.add("jobs", List.of(job));
    if (job.isNull("error")) {
      return ExitCode.OK;
    }
    err().println(Printable.lines(String.valueOf(job.getString("error"))));
    return ExitCode.FAILED;
  }

  private static Row look(Session session, Row started) {
    return session
        .execute(
            Views.JOBS + " WHERE host_id = ? AND id = ?",
            started.getUuid("host_id"),
            started.getLong("id"))
        .first()
        .orElseThrow(
            () ->
                new CommandFailure(
                    "The job's node, %s, stopped answering before it ended. Run the command again."
                        .formatted(started.getString("address"))));
  }
}
