package io.colonnade.servers;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Server processes of one kind that form a cluster on 127.0.0.1, each on ports of its own. Made by
 * {@link Cassandra} or {@link ColonnadeNodes}. Closing it, or the end of this JVM, kills them and
 * deletes their data.
 */
public final class ProcessCluster implements AutoCloseable {
  interface NodeFactory {
    /** Prepares, but does not start, the node that comes after {@code earlier}. */
    ServerProcess create(Path folder, List<ServerProcess> earlier) throws IOException;
  }

  private final Path root;
  private final NodeFactory factory;
  private final List<ServerProcess> nodes = new CopyOnWriteArrayList<>();

  private ProcessCluster(Path root, NodeFactory factory) {
    this.root = root;
    this.factory = factory;
  }

  static ProcessCluster start(String name, int nodes, NodeFactory factory) {
    ProcessCluster cluster;
    try {
      cluster = new ProcessCluster(Files.createTempDirectory(name + "-"), factory);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Runtime.getRuntime().addShutdownHook(new Thread(cluster::close, name + "-cleanup"));
    try {
      for (int i = 0; i < nodes; i++) {
        cluster.addNode();
      }
      return cluster;
    } catch (RuntimeException e) {
      cluster.close();
      throw e;
    }
  }

  /** Starts one more node, and returns it once it has joined and serves CQL. */
  public ServerProcess addNode() {
    try {
      Path folder = Files.createDirectory(root.resolve("node" + nodes.size()));
      ServerProcess node = factory.create(folder, nodes());
      nodes.add(node);
      node.start();
      return node;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Where the first node serves CQL, as {@code host:port}. */
  public String contactPoint() {
    return node(0).contactPoint();
  }

  /** Nodes count from 0. */
  public ServerProcess node(int index) {
    return nodes.get(index);
  }

  /** All nodes, running or not. */
  public List<ServerProcess> nodes() {
    return List.copyOf(nodes);
  }

  @Override
  public synchronized void close() {
    nodes.forEach(ServerProcess::kill);
    try {
      if (Files.exists(root)) {
        MoreFiles.deleteRecursively(root, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
