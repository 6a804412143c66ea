package io.colonnade.cli.admin;

import io.colonnade.cli.common.TableName;
import io.colonnade.driver.Session;
import io.colonnade.driver.Statement;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Runs at once what anti-entropy would do in its own time. */
@Command(name = "repair", description = "Compare the replicas now, and mend those that differ.")
public final class RepairCommand extends JobCommand {
  @Parameters(arity = "0..1", paramLabel = "KEYSPACE", description = "The default is all of them.")
  private @Nullable String keyspace;

  @Override
  Statement call(Session session) {
    return keyspace == null
        ? Statement.of("CALL system.repair()")
        : Statement.of("CALL system.repair(?)", TableName.keyspace(session, keyspace));
  }
}
