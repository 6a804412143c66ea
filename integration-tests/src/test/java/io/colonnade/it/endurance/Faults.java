package io.colonnade.it.endurance;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.colonnade.node.CuttableNode;
import io.colonnade.servers.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;

/** One fault at a time on the first three nodes. The first is never killed, so that it can age. */
final class Faults {
  private static final Duration LONGEST = Duration.ofSeconds(8);

  private final SplittableRandom random = new SplittableRandom(1);
  int kills;
  int pauses;
  int cuts;

  /** Strikes, waits, undoes the fault, and waits again. */
  void strike(List<ServerProcess> nodes) throws IOException, InterruptedException {
    ServerProcess victim = nodes.get(random.nextInt(3));
    switch ((kills + pauses + cuts) % 3) {
      case 0 -> kill(nodes.get(1 + random.nextInt(2)));
      case 1 -> pause(victim);
      default -> cut(victim, nodes);
    }
    waitAWhile();
  }

  private void kill(ServerProcess victim) throws InterruptedException {
    kills++;
    victim.kill();
    waitAWhile();
    victim.start();
  }

  private void pause(ServerProcess victim) throws InterruptedException {
    pauses++;
    victim.pause();
    waitAWhile();
    victim.resume();
  }

  private void cut(ServerProcess victim, List<ServerProcess> nodes)
      throws IOException, InterruptedException {
    cuts++;
    for (ServerProcess node : nodes) {
      setCuts(
          node,
          node == victim ? nodes.stream().filter(n -> n != victim).toList() : List.of(victim));
    }
    waitAWhile();
    for (ServerProcess node : nodes) {
      setCuts(node, List.of());
    }
  }

  private static void setCuts(ServerProcess node, List<ServerProcess> peers) throws IOException {
    Path draft = node.folder().resolve("cuts.new");
    Files.write(draft, peers.stream().map(peer -> Integer.toString(peer.peerPort())).toList());
    Files.move(draft, node.folder().resolve(CuttableNode.CUTS_FILE), ATOMIC_MOVE);
  }

  private void waitAWhile() throws InterruptedException {
    Thread.sleep(random.nextLong(1_000, LONGEST.toMillis()));
  }
}
