package io.colonnade.cli.serve;

import io.colonnade.cli.common.BaseCommand;
import io.colonnade.cli.common.CommandFailure;
import io.colonnade.cli.common.ExitCode;
import io.colonnade.node.Node;
import io.colonnade.node.NodeSettings;
import io.colonnade.node.NodeSettingsFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs one node until it is signalled, or leaves its cluster. */
@Command(name = "node", description = "Run a storage node. SIGTERM or Ctrl-C drains it.")
public final class NodeCommand extends BaseCommand {
  @Option(names = "--data", paramLabel = "DIR", description = "The node's own folder.")
  private @Nullable Path data;

  @Option(
      names = "--listen",
      paramLabel = "HOST",
      description = "The address of this node. The default is 127.0.0.1.")
  private @Nullable String listen;

  @Option(names = "--port", paramLabel = "PORT", description = "For clients. The default is 9042.")
  private @Nullable Integer port;

  @Option(
      names = "--peer-port",
      paramLabel = "PORT",
      description = "For other nodes. The default is 7000.")
  private @Nullable Integer peerPort;

  @Option(
      names = "--seed",
      split = ",",
      paramLabel = "HOST[:PEER_PORT]",
      description =
          "A node of the cluster to join. With no seed and no data, this node founds one.")
  private List<String> seeds = new ArrayList<>();

  @Option(
      names = "--admin-port",
      paramLabel = "PORT",
      description = "Serve health, metrics and the status page over HTTP.")
  private @Nullable Integer adminPort;

  @Option(names = "--datacenter", paramLabel = "NAME", description = "The default is datacenter1.")
  private @Nullable String datacenter;

  @Option(names = "--rack", paramLabel = "NAME", description = "The default is rack1.")
  private @Nullable String rack;

  @Option(
      names = "--replace",
      paramLabel = "HOST_ID",
      description = "Take the place of this dead node.")
  private @Nullable UUID replaces;

  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      description = "For caches and buffers. The default is 1GiB.")
  private @Nullable String memory;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description =
          "Settings in YAML. COLONNADE_NODE_* variables, and then these options, override it.")
  private @Nullable Path config;

  @Option(
      names = "--insecure",
      description = "Listen beyond loopback even without passwords and TLS.")
  private boolean insecure;

  @Override
  public Integer call() {
    NodeSettings settings = settings();
    Node node = Starting.orExplain(() -> Node.start(settings));
    Runtime.getRuntime().addShutdownHook(new Thread(node::close, "drain"));
    out().println("Node " + node.hostId() + " is ready: CQL on " + node.contactPoint());
    out().flush();
    try {
      node.stopped().join();
      return ExitCode.OK;
    } catch (CompletionException e) {
      throw new CommandFailure(ExitCode.FAILED, "The node had to stop. " + e.getMessage(), e);
    }
  }

  /** The command line wins over the environment, and that over the file. */
  private NodeSettings settings() {
    try {
      NodeSettingsFile settings =
          (config == null ? NodeSettingsFile.empty() : NodeSettingsFile.read(config))
              .overriddenBy(System.getenv());
      settings = with(settings, "data", data);
      settings = with(settings, "listen", listen);
      settings = with(settings, "port", port);
      settings = with(settings, "peer-port", peerPort);
      settings = with(settings, "seeds", seeds.isEmpty() ? null : String.join(",", seeds));
      settings = with(settings, "admin-port", adminPort);
      settings = with(settings, "datacenter", datacenter);
      settings = with(settings, "rack", rack);
      settings = with(settings, "memory", memory);
      settings = with(settings, "replaces", replaces);
      settings = with(settings, "insecure", insecure ? true : null);
      return settings.toBuilder().build();
    } catch (IllegalArgumentException e) {
      throw CommandFailure.usage(e.getMessage() + " See 'colonnade node --help'.");
    }
  }

  private static NodeSettingsFile with(
      NodeSettingsFile settings, String name, @Nullable Object value) {
    return value == null ? settings : settings.with(name, value.toString());
  }
}
