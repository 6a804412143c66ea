package io.colonnade.cli.serve;

import io.colonnade.cli.common.BaseCommand;
import io.colonnade.cli.common.ExitCode;
import io.colonnade.node.ClusterNode;
import io.colonnade.node.LocalCluster;
import io.colonnade.node.NodeSettings;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs a {@link LocalCluster} on fixed ports until the process is signalled. */
@Command(name = "cluster", description = "Run three local nodes in one process, to try things out.")
public final class ClusterCommand extends BaseCommand {
  @Option(names = "--nodes", paramLabel = "COUNT", description = "The default is ${DEFAULT-VALUE}.")
  private int nodes = 3;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Keep the data here. Without it, the data is deleted at exit.")
  private @Nullable Path data;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description =
          "The first node's port for clients: ${DEFAULT-VALUE}. The others count up from each first port, and 0 takes free ones.")
  private int port = NodeSettings.DEFAULT_PORT;

  // Not 7000, which macOS keeps for itself.
  @Option(
      names = "--peer-port",
      paramLabel = "PORT",
      description = "Its port for other nodes: ${DEFAULT-VALUE}.")
  private int peerPort = 7100;

  @Option(
      names = "--admin-port",
      paramLabel = "PORT",
      description = "Its port for the status page: ${DEFAULT-VALUE}.")
  private int adminPort = 7180;

  @Override
  public Integer call() throws InterruptedException {
    try (LocalCluster cluster = Starting.orExplain(this::start)) {
      for (ClusterNode node : cluster.nodes()) {
        int statusPort = node.adminAddress().orElseThrow().getPort();
        out()
            .println(
                "CQL on "
                    + node.contactPoint()
                    + ", status at http://127.0.0.1:"
                    + statusPort
                    + "/");
      }
      out().println("The cluster is ready. Try: colonnade shell --host " + cluster.contactPoint());
      out().println(data == null ? "Ctrl-C stops it, and deletes its data." : "Ctrl-C stops it.");
      out().flush();
      // The cluster closes itself when the JVM exits.
      Thread.currentThread().join();
      return ExitCode.OK;
    }
  }

  private LocalCluster start() {
    LocalCluster.Builder builder = LocalCluster.builder().nodes(nodes);
    if (data != null) {
      builder.data(data);
    }
    return builder
        .configure(
            (settings, index) ->
                settings
                    .port(nth(port, index))
                    .peerPort(nth(peerPort, index))
                    .adminPort(nth(adminPort, index)))
        .start();
  }

  private static int nth(int firstPort, int index) {
    return firstPort == 0 ? 0 : firstPort + index;
  }
}
