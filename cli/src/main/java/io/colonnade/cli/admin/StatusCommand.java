package io.colonnade.cli.admin;

import io.colonnade.cli.common.ExitCode;
import io.colonnade.driver.Session;
import picocli.CommandLine.Command;

/** Shows the members, and the work that they are doing. */
@Command(name = "status", description = "Show the nodes, and any repair or streaming under way.")
public final class StatusCommand extends AdminCommand {
  @Override
  int run(Session session, Report report) {
    report.add("nodes", Views.nodes(session));
    report.add("jobs", Views.runningJobs(session));
    return ExitCode.OK;
  }
}
