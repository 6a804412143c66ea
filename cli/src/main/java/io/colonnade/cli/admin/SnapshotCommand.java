package io.colonnade.cli.admin;

import io.colonnade.driver.Result;
import io.colonnade.driver.Session;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Takes a backup while the cluster serves. */
@Command(
    name = "snapshot",
    description = "Have each node copy its data to snapshots/NAME in its folder.")
public final class SnapshotCommand extends JobCommand {
  @Parameters(paramLabel = "NAME", description = "A name that no snapshot has yet.")
  private String name = "";

  @Override
  Result start(Session session) {
    return session.execute("CALL system.snapshot(?)", name);
  }
}
