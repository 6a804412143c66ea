package io.colonnade.cli.admin;

import io.colonnade.cli.common.ExitCode;
import io.colonnade.cli.common.TableName;
import io.colonnade.driver.Session;
import io.colonnade.driver.TableSchema;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Asks each replica of a key what it holds, and mends none. */
@Command(name = "locate", description = "Show a key's replicas, and what each one holds.")
public final class LocateCommand extends AdminCommand {
  @Parameters(index = "0", paramLabel = "TABLE", description = "keyspace.table")
  private String table = "";

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "KEY",
      description = "Each part of the partition key, without CQL's quotes.")
  private List<String> key = new ArrayList<>();

  @Override
  int run(Session session, Report report) {
    TableSchema schema = TableName.resolve(session, table);
    List<String> arguments = new ArrayList<>(List.of(schema.keyspace(), schema.name()));
    arguments.addAll(key);
    String call = "CALL system.locate(?, ?" + ", ?".repeat(key.size()) + ")";
    report.add("replicas", session.execute(call, arguments.toArray()).all());
    return ExitCode.OK;
  }
}
