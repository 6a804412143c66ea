package io.colonnade.cli.admin;

import io.colonnade.cli.common.CommandFailure;
import io.colonnade.driver.NodeInfo;
import io.colonnade.driver.Result;
import io.colonnade.driver.Session;
import io.colonnade.driver.internal.lane.Engine;
import io.colonnade.protocol.Identifiers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Loads a snapshot into a cluster of any size. */
@Command(name = "restore", description = "Load a snapshot into this cluster.")
public final class RestoreCommand extends JobCommand {
  @Parameters(
      paramLabel = "DIR",
      description = "A folder on the node's machine that holds every node's part of the snapshot.")
  private String folder = "";

  @Option(
      names = "--on",
      paramLabel = "NODE",
      description =
          "The address or host id of the node that has the folder. The default is any node.")
  private @Nullable String node;

  @Override
  Result start(Session session) {
    // A node would take a relative path from its own working directory, which nobody means.
    Path local = Path.of(folder);
    String path = Files.exists(local) ? local.toAbsolutePath().toString() : folder;
    if (node == null) {
      return session.execute("CALL system.restore(?)", path);
    }
    UUID hostId = Views.hostId(session, node);
    NodeInfo target =
        session.ring().nodes().stream()
            .filter(known -> known.hostId().equals(hostId))
            .findFirst()
            .orElseThrow(() -> new CommandFailure(node + " does not serve clients yet."));
    Engine engine = Engine.of(session);
    String call = "CALL system.restore(" + Identifiers.literal(path) + ")";
    return engine.block(() -> engine.sendTo(target, call, session.options()));
  }
}
