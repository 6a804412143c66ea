package io.colonnade.node;

import io.colonnade.node.internal.env.Addresses;
import io.colonnade.node.internal.env.SystemClock;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A cluster of real nodes inside this process, for examples and tests. It needs only 127.0.0.1 and
 * free ports, and {@link #close} removes its threads and its temporary files.
 *
 * <p>Each method that changes the cluster returns once every running node has noticed, so a test
 * needs no wait of its own. Safe for all threads; changes happen one at a time.
 */
public final class LocalCluster implements AutoCloseable {
  private static final long NODE_MEMORY_BYTES = 256L << 20;

  private final Path folder;
  private final boolean temporary;
  private final boolean ownAddresses;
  private final ObjIntConsumer<NodeSettings.Builder> configure;
  private final SystemClock clock = new SystemClock();
  private final List<ClusterNode> nodes = new CopyOnWriteArrayList<>();
  private final Thread exitHook = new Thread(this::shutDown, "colonnade-cluster-exit");
  private boolean closed;

  private LocalCluster(Builder builder) {
    temporary = builder.data == null;
    folder = builder.data == null ? temporaryFolder() : builder.data;
    ownAddresses = builder.ownAddresses;
    configure = builder.configure;
  }

  /** Starts {@code nodes} nodes with default settings, and returns once all of them serve. */
  public static LocalCluster start(int nodes) {
    return builder().nodes(nodes).start();
  }

  public static Builder builder() {
    return new Builder();
  }

  /** The {@code host:port} of the first running node, from which a client finds the others. */
  public String contactPoint() {
    return running().findFirst().orElse(nodes.get(0)).contactPoint();
  }

  /** The node with this index. Nodes count from 0, and one that has left keeps its index. */
  public ClusterNode node(int index) {
    if (index < 0 || index >= nodes.size()) {
      throw new IndexOutOfBoundsException(
          "There is no node %d: the nodes are 0 to %d.".formatted(index, nodes.size() - 1));
    }
    return nodes.get(index);
  }

  public List<ClusterNode> nodes() {
    return List.copyOf(nodes);
  }

  /** Adds a node, and returns once it holds its share of the data. */
  public ClusterNode addNode() {
    return addNode(settings -> {});
  }

  /** Adds a node with settings of its own, such as a rack, or a dead node that it replaces. */
  public synchronized ClusterNode addNode(Consumer<NodeSettings.Builder> settings) {
    requireOpen();
    ClusterNode node = launch(settings);
    try {
      node.awaitReady();
    } catch (RuntimeException e) {
      nodes.remove(node);
      delete(folderOf(nodes.size()));
      throw e;
    }
    settle();
    return node;
  }

  /** Stops all messages between two nodes. Clients still reach both. */
  public synchronized void cut(int one, int other) {
    node(one).setLink(node(other), false);
    settle();
  }

  /** Cuts a node off from all the others. Clients still reach it. */
  public synchronized void isolate(int index) {
    nodes.forEach(other -> node(index).setLink(other, false));
    settle();
  }

  /** Restores the link between two nodes. */
  public synchronized void heal(int one, int other) {
    node(one).setLink(node(other), true);
    settle();
  }

  /** Restores every link. */
  public synchronized void heal() {
    nodes.forEach(one -> nodes.forEach(other -> one.setLink(other, true)));
    settle();
  }

  /**
   * Moves the wall clock of every node forward, so that TTLs expire with no waiting. Timeouts are
   * not affected, nor are the timestamps that clients put on their writes.
   */
  public void advanceClock(Duration duration) {
    if (duration.isNegative()) {
      throw new IllegalArgumentException("The clock only goes forward, not by " + duration + ".");
    }
    clock.advance(duration);
  }

  @Override
  public void close() {
    shutDown();
    try {
      Runtime.getRuntime().removeShutdownHook(exitHook);
    } catch (IllegalStateException exiting) {
      // The hook is running, and finds nothing left to do.
    }
  }

  private synchronized void shutDown() {
    if (!closed) {
      closed = true;
      // The founder leads, and goes last so that it has nobody to hand that on to.
      for (int i = nodes.size() - 1; i >= 0; i--) {
        nodes.get(i).halt();
      }
      if (temporary) {
        delete(folder);
      }
    }
  }

  private synchronized void startAll(int count) {
    Runtime.getRuntime().addShutdownHook(exitHook);
    for (int i = 0; i < count; i++) {
      launch(settings -> {});
    }
    nodes.forEach(ClusterNode::awaitReady);
    settle();
  }

  private ClusterNode launch(Consumer<NodeSettings.Builder> own) {
    int index = nodes.size();
    NodeSettings.Builder settings =
        NodeSettings.builder()
            .data(folderOf(index))
            .port(0)
            .peerPort(formerPeerPort(index))
            .eventLoops(1)
            .memoryBytes(NODE_MEMORY_BYTES);
    if (index > 0) {
      ClusterNode seed = running().findFirst().orElse(nodes.get(0));
      settings.seeds(List.of(Addresses.format(seed.peerAddress())));
    }
    if (ownAddresses && index > 0) {
      settings.listen("127.0.0." + (index + 1)).port(nodes.get(0).address().getPort());
    }
    configure.accept(settings, index);
    own.accept(settings);
    ClusterNode node = new ClusterNode(this, index, settings.build(), clock);
    nodes.add(node);
    keepPeerPort(index, node.peerAddress().getPort());
    return node;
  }

  /** Nodes find each other at the addresses that they have stored, so those must not all change. */
  private int formerPeerPort(int index) {
    Path file = peerPortFile(index);
    try {
      return Files.exists(file) ? Integer.parseInt(Files.readString(file).strip()) : 0;
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read " + file, e);
    }
  }

  private void keepPeerPort(int index, int port) {
    try {
      Files.createDirectories(folderOf(index));
      Files.writeString(peerPortFile(index), port + "\n");
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write " + peerPortFile(index), e);
    }
  }

  private Path peerPortFile(int index) {
    return folderOf(index).resolve("peer-port");
  }

  Path folder() {
    return folder;
  }

  private Path folderOf(int index) {
    return folder.resolve("node" + index);
  }

  Stream<ClusterNode> running() {
    return nodes.stream().filter(ClusterNode::isRunning);
  }

  /** Waits until each running node's view of each other node is true. */
  void settle() {
    Waits.until(
        "the nodes to see who is up",
        () -> running().allMatch(node -> nodes.stream().allMatch(node::seesTruly)));
  }

  void requireOpen() {
    if (closed) {
      throw new IllegalStateException("The cluster has been closed.");
    }
  }

  private static Path temporaryFolder() {
    try {
      return Files.createTempDirectory("colonnade-");
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot create a temporary folder for the nodes", e);
    }
  }

  private static void delete(Path root) {
    if (Files.exists(root)) {
      try (Stream<Path> paths = Files.walk(root)) {
        for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(path);
        }
      } catch (IOException e) {
        throw new UncheckedIOException("Cannot delete " + root, e);
      }
    }
  }

  /** Describes a cluster to start. */
  public static final class Builder {
    private static final int MAX_NODES = 64;

    private int nodes = 1;
    private boolean ownAddresses;
    private @Nullable Path data;
    private ObjIntConsumer<NodeSettings.Builder> configure = (settings, index) -> {};

    private Builder() {}

    /** How many nodes to start: 1. */
    public Builder nodes(int count) {
      if (count < 1 || count > MAX_NODES) {
        throw new IllegalArgumentException(
            "A local cluster has from 1 to " + MAX_NODES + " nodes, not " + count + ".");
      }
      nodes = count;
      return this;
    }

    /** Whether missed writes are kept for a stopped node: yes. */
    public Builder hints(boolean on) {
      return configure((settings, index) -> settings.hints(on));
    }

    /** Whether replicas are mended in the background: yes. Read repair is always on. */
    public Builder antiEntropy(boolean on) {
      return configure((settings, index) -> settings.antiEntropy(on));
    }

    /** Passwords and TLS for every node: none. */
    public Builder security(Security security) {
      return configure((settings, index) -> settings.security(security));
    }

    /**
     * Puts the nodes on 127.0.0.1, 127.0.0.2 and so on, all with one port, as drivers that read
     * only {@code system.peers} need. On macOS, those addresses must be added to the loopback
     * first.
     */
    public Builder ownAddresses() {
      ownAddresses = true;
      return this;
    }

    /**
     * Keeps the data in {@code folder}, so that a later cluster of the same size can start from it.
     */
    public Builder data(Path folder) {
      data = Objects.requireNonNull(folder);
      return this;
    }

    /** Changes the settings of each node, by its index. Calls add up, and run in order. */
    public Builder configure(ObjIntConsumer<NodeSettings.Builder> change) {
      ObjIntConsumer<NodeSettings.Builder> earlier = configure;
      configure =
          (settings, index) -> {
            earlier.accept(settings, index);
            change.accept(settings, index);
          };
      return this;
    }

    /** Starts the nodes, and returns once all of them serve. */
    public LocalCluster start() {
      LocalCluster cluster = new LocalCluster(this);
      try {
        cluster.startAll(nodes);
      } catch (RuntimeException e) {
        cluster.close();
        throw e;
      }
      return cluster;
    }
  }
}
