package io.colonnade.servers;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Starts Colonnade nodes as processes, through the {@code node} command. The {@code cli} module
 * must be on this JVM's class path, unless {@link #classPath} names another.
 */
public final class ColonnadeNodes {

  private static final Pattern READY = Pattern.compile("\\bready\\b");

  private int nodes = 1;
  private String mainClass = "io.colonnade.cli.Main";
  private String classPath = Jvm.classPath();
  private List<String> jvmOptions = Jvm.SHORT_LIVED;
  private List<String> arguments = List.of();

  private ColonnadeNodes() {}

  public static ColonnadeNodes builder() {
    return new ColonnadeNodes();
  }

  /** One by default. */
  public ColonnadeNodes nodes(int count) {
    nodes = count;
    return this;
  }

  /** Where the nodes' code is, such as the path of {@code colonnade.jar}. */
  public ColonnadeNodes classPath(String path) {
    classPath = path;
    return this;
  }

  /** Runs another program, which takes the same arguments and also prints {@code ready}. */
  public ColonnadeNodes mainClass(String name) {
    mainClass = name;
    return this;
  }

  /** Replaces the default, {@link Jvm#SHORT_LIVED}, which does not suit a benchmark. */
  public ColonnadeNodes jvmOptions(String... options) {
    jvmOptions = List.of(options);
    return this;
  }

  /** More arguments for every node, after its folder, ports and seed. */
  public ColonnadeNodes arguments(String... more) {
    arguments = List.of(more);
    return this;
  }

  /** Returns once every node serves CQL. */
  public ProcessCluster start() {
    return ProcessCluster.start("colonnade-nodes", nodes, this::create);
  }

  private ServerProcess create(Path folder, List<ServerProcess> earlier) {
    int port = FreePorts.next();
    int peerPort = FreePorts.next();
    List<String> line = new ArrayList<>();
    line.addAll(List.of("node", "--data", folder.resolve("data").toString()));
    line.addAll(List.of("--port", "" + port, "--peer-port", "" + peerPort));
    earlier.stream()
        .filter(ServerProcess::isRunning)
        .findFirst()
        .ifPresent(seed -> line.addAll(List.of("--seed", "127.0.0.1:" + seed.peerPort())));
    line.addAll(arguments);
    // A killed JVM cannot delete the native libraries that it unpacked, so they go in its folder.
    List<String> options = new ArrayList<>(List.of("-Djava.io.tmpdir=" + folder));
    options.addAll(jvmOptions);
    return new ServerProcess(
        Jvm.tethered(options, classPath, mainClass, line), folder, port, peerPort, READY);
  }
}
