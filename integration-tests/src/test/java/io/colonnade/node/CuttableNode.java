package io.colonnade.node;

import io.colonnade.node.internal.env.SystemClock;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A node process whose links a test can cut, with no firewall: it refuses the peer ports that are
 * listed in a file beside its data folder. It is in this package to reach {@link Links}.
 */
public final class CuttableNode {
  public static final String CUTS_FILE = "cuts";
  public static final long MEMORY_BYTES = 128L << 20;

  private CuttableNode() {}

  /** Takes the arguments of the {@code node} command that name the folder, the ports and a seed. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Map<String, String> options = new HashMap<>();
    for (int i = 1; i < arguments.length; i += 2) {
      options.put(arguments[i], arguments[i + 1]);
    }
    Path data = Path.of(options.get("--data"));
    NodeSettings settings =
        NodeSettings.builder()
            .data(data)
            .port(Integer.parseInt(options.get("--port")))
            .peerPort(Integer.parseInt(options.get("--peer-port")))
            .seeds(options.containsKey("--seed") ? List.of(options.get("--seed")) : List.of())
            .memoryBytes(MEMORY_BYTES)
            .build();
    Links links = new Links();
    Node node = Node.launch(settings, new SystemClock(), links::around).awaitReady();
    System.out.println("ready");
    List<String> cut = List.of();
    while (!node.stopped().isDone()) {
      Path file = data.resolveSibling(CUTS_FILE);
      List<String> wanted = Files.exists(file) ? Files.readAllLines(file) : List.of();
      cut.stream().filter(port -> !wanted.contains(port)).forEach(port -> links.heal(peer(port)));
      cut = wanted;
      cut.forEach(port -> links.cut(peer(port)));
      Thread.sleep(100);
    }
    node.stopped().join();
  }

  private static InetSocketAddress peer(String port) {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(port));
  }
}
