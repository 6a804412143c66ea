package io.colonnade.cli.admin;

import io.colonnade.cli.common.TableName;
import io.colonnade.driver.Result;
import io.colonnade.driver.Session;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Runs at once what anti-entropy would do in its own time. */
@Command(name = "repair", description = "Compare the replicas now, and mend those that differ.")
public final class RepairCommand extends JobCommand {
  @Parameters(arity = "0..1", paramLabel = "KEYSPACE", description = "The default is all of them.")
  private @Nullable String keyspace;

  @Override
  Result start(Session session) {
    return keyspace == null
        ? session.execute("CALL system.repair()")
        : session.execute("CALL system.repair(?)", TableName.keyspace(session, keyspace));
  }
}
