package io.colonnade.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.colonnade.cli.admin.LeaveCommand;
import io.colonnade.cli.admin.LocateCommand;
import io.colonnade.cli.admin.RepairCommand;
import io.colonnade.cli.admin.RestoreCommand;
import io.colonnade.cli.admin.RingCommand;
import io.colonnade.cli.admin.SnapshotCommand;
import io.colonnade.cli.admin.StatusCommand;
import io.colonnade.cli.common.ExitCode;
import io.colonnade.cli.serve.ClusterCommand;
import io.colonnade.cli.serve.NodeCommand;
import io.colonnade.cli.shell.ShellCommand;
import io.colonnade.cli.transfer.ExportCommand;
import io.colonnade.cli.transfer.ImportCommand;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** The {@code colonnade} program. */
@Command(
    name = "colonnade",
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100,
    description = "Runs, queries and looks after a Colonnade cluster.",
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      ExitCode.OK + ":Success",
      ExitCode.FAILED + ":The work failed",
      ExitCode.USAGE + ":The command line is wrong",
      ExitCode.NO_ACCESS + ":No connection, login or permission",
      ExitCode.ROWS_REJECTED + ":An import rejected some rows"
    })
public final class Main {
  private static final List<Class<?>> COMMANDS =
      List.of(
          NodeCommand.class,
          ClusterCommand.class,
          ShellCommand.class,
          ImportCommand.class,
          ExportCommand.class,
          StatusCommand.class,
          RingCommand.class,
          LocateCommand.class,
          RepairCommand.class,
          LeaveCommand.Decommission.class,
          LeaveCommand.Remove.class,
          SnapshotCommand.class,
          RestoreCommand.class);

  private Main() {}

  public static void main(String[] args) {
    Logging.start(runsNode(args));
    // Not System.out, which hides write errors, and whose encoding may be the locale's ASCII.
    System.exit(run(writer(FileDescriptor.out, false), writer(FileDescriptor.err, true), args));
  }

  /** Runs one command line, and returns its exit code. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    CommandLine line = new CommandLine(new Main());
    if (runsNode(args)) {
      // Reading every command's annotations would add to each start of a node.
      line.addSubcommand(NodeCommand.class);
    } else {
      COMMANDS.forEach(line::addSubcommand);
      line.addSubcommand("completion", AutoComplete.GenerateCompletion.class);
      line.addSubcommand(HelpCommand.class);
    }
    line.setOut(out).setErr(err);
    line.setCaseInsensitiveEnumValuesAllowed(true).setExpandAtFiles(false);
    line.setExecutionExceptionHandler((failure, command, parsed) -> Failures.report(failure, err));
    try {
      return line.execute(args);
    } finally {
      out.flush();
      err.flush();
    }
  }

  private static boolean runsNode(String[] args) {
    return args.length > 0 && args[0].equals("node");
  }

  private static PrintWriter writer(FileDescriptor stream, boolean flushEachLine) {
    return new PrintWriter(new FileOutputStream(stream), flushEachLine, UTF_8);
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"Colonnade " + (version == null ? "(not packaged)" : version)};
    }
  }
}
