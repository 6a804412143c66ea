package io.colonnade.cli.admin;

import io.colonnade.driver.Session;
import io.colonnade.driver.Statement;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Loads a snapshot into a cluster of any size. */
@Command(name = "restore", description = "Load a snapshot into this cluster.")
public final class RestoreCommand extends JobCommand {
  @Parameters(
      paramLabel = "DIR",
      description = "A folder on the node's machine that holds every node's part of the snapshot.")
  private String folder = "";

  @Override
  Statement call(Session session) {
    return Statement.of("CALL system.restore(?)", folder);
  }
}
