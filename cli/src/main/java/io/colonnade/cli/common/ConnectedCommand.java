package io.colonnade.cli.common;

import io.colonnade.driver.Session;
import java.io.IOException;
import picocli.CommandLine.ArgGroup;

/**
 * A command that works through a session, and so under the permissions of the role that logs in.
 */
public abstract class ConnectedCommand extends BaseCommand {
  @ArgGroup(validate = false, heading = "%nConnecting:%n")
  private ConnectionOptions connection = new ConnectionOptions();

  @Override
  public final Integer call() throws IOException {
    try (Session session = connection.connect()) {
      int exitCode = run(session);
      checkOutput();
      return exitCode;
    }
  }

  protected abstract int run(Session session) throws IOException;
}
