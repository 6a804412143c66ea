package io.colonnade.servers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Starts real Apache Cassandra, each node in its own JVM. The defaults are the faster choices that
 * Cassandra 5 recommends for new clusters, as a benchmark needs; tests add {@link #tunedForTests}.
 * The data center is {@code datacenter1}.
 */
public final class Cassandra {
  /** The name and the password of the first role, when authentication is on. */
  public static final String SUPERUSER = "cassandra";

  private static final String MAIN_CLASS = "org.apache.cassandra.service.CassandraDaemon";
  private static final Pattern READY = Pattern.compile("Startup complete");
  private static final Pattern SUPERUSER_CREATED = Pattern.compile("Created default superuser");
  private static final String LOGGING =
      """
      <configuration>
        <appender name="out" class="ch.qos.logback.core.ConsoleAppender">
          <encoder><pattern>%d %level %logger{0} %msg%n</pattern></encoder>
        </appender>
        <root level="INFO"><appender-ref ref="out"/></root>
      </configuration>
      """;

  private final Map<String, String> settings = new LinkedHashMap<>();
  private final List<String> jvmOptions = new ArrayList<>();
  private List<String> runtime = List.of("-XX:+UseG1GC");
  private int nodes = 1;
  private String heap = "2g";

  private Cassandra() {
    yaml("cluster_name", "reference");
    yaml("num_tokens", "16");
    yaml("partitioner", "org.apache.cassandra.dht.Murmur3Partitioner");
    yaml("endpoint_snitch", "SimpleSnitch");
    yaml("auto_bootstrap", "false");
    yaml("listen_address", "127.0.0.1");
    yaml("rpc_address", "127.0.0.1");
    yaml("start_native_transport", "true");
    yaml("commitlog_sync", "periodic");
    yaml("commitlog_sync_period", "10000ms");
    yaml("auto_snapshot", "false");
    yaml("storage_compatibility_mode", "NONE");
    yaml("memtable_allocation_type", "offheap_objects");
    yaml("memtable", "{configurations: {default: {class_name: TrieMemtable}}}");
    yaml("sstable", "{selected_format: bti}");
    yaml(
        "default_compaction",
        "{class_name: UnifiedCompactionStrategy, parameters: {scaling_parameters: T4}}");
    yaml("paxos_variant", "v2");
  }

  public static Cassandra builder() {
    return new Cassandra();
  }

  /** Cassandra 5.0 runs on no JDK after 17. */
  public static boolean runsOnThisJdk() {
    return Runtime.version().feature() <= 17;
  }

  /** One by default. */
  public Cassandra nodes(int count) {
    nodes = count;
    return this;
  }

  /** Each node's heap, as {@code -Xmx} takes it. The default is {@code 2g}. */
  public Cassandra heap(String size) {
    heap = size;
    return this;
  }

  /** Sets or replaces a top-level key of {@code cassandra.yaml}; the value is in flow style. */
  public Cassandra yaml(String key, String value) {
    settings.put(key, value);
    return this;
  }

  /** Adds options to each node's JVM. */
  public Cassandra jvmOptions(String... options) {
    jvmOptions.addAll(List.of(options));
    return this;
  }

  /** Asks clients for a password, and checks grants. See {@link #SUPERUSER}. */
  public Cassandra passwordAuthentication() {
    return yaml("authenticator", "PasswordAuthenticator").yaml("authorizer", "CassandraAuthorizer");
  }

  /** Serves clients over TLS only. */
  public Cassandra tls(Identity server) {
    return encryption(server, "");
  }

  /** Serves clients over TLS only, and only those that present {@code client}'s certificate. */
  public Cassandra mutualTls(Identity server, Identity client) {
    return encryption(
        server,
        ", require_client_auth: true, truststore: '%s', truststore_password: %s"
            .formatted(client.trustStore(), Identity.PASSWORD));
  }

  private Cassandra encryption(Identity server, String more) {
    return yaml(
        "client_encryption_options",
        "{enabled: true, optional: false, store_type: PKCS12, keystore: '%s', keystore_password: %s%s}"
            .formatted(server.keyStore(), Identity.PASSWORD, more));
  }

  /** Gives up peak speed for a quick start and quick schema changes, and is patient under load. */
  public Cassandra tunedForTests() {
    runtime = Jvm.SHORT_LIVED;
    jvmOptions("-Dcassandra.test.flush_local_schema_changes=false");
    jvmOptions("-Dcassandra.unsafesystem=true", "-Dcassandra.ring_delay_ms=1000");
    jvmOptions("-Dcassandra.shutdown_announce_in_ms=500");
    Stream.of("read_request", "range_request", "write_request", "counter_write_request", "request")
        .forEach(kind -> yaml(kind + "_timeout", "20s"));
    return heap("1g").yaml("num_tokens", "4").yaml("cas_contention_timeout", "10s");
  }

  /** Returns once every node serves CQL. */
  public ProcessCluster start() {
    if (!runsOnThisJdk()) {
      throw new IllegalStateException("Cassandra 5.0 does not run on JDK " + Runtime.version());
    }
    CassandraLibraries libraries = CassandraLibraries.find();
    ProcessCluster cluster =
        ProcessCluster.start(
            "cassandra", nodes, (folder, earlier) -> create(libraries, folder, earlier));
    if (settings.containsKey("authenticator")) {
      cluster.node(0).awaitLog(SUPERUSER_CREATED);
    }
    return cluster;
  }

  private ServerProcess create(
      CassandraLibraries libraries, Path folder, List<ServerProcess> earlier) throws IOException {
    int port = FreePorts.next();
    int peerPort = FreePorts.next();
    int seedPort = earlier.isEmpty() ? peerPort : earlier.get(0).peerPort();
    Files.createDirectory(folder.resolve("triggers"));
    Files.writeString(folder.resolve("logback.xml"), LOGGING);
    Files.writeString(folder.resolve("cassandra.yaml"), configuration(port, peerPort, seedPort));
    List<String> command =
        Jvm.tethered(options(libraries, folder), libraries.classPath(), MAIN_CLASS, List.of());
    return new ServerProcess(command, folder, port, peerPort, READY);
  }

  private String configuration(int port, int peerPort, int seedPort) {
    StringBuilder yaml =
        new StringBuilder(
            """
            native_transport_port: %s
            storage_port: %s
            seed_provider:
              - class_name: org.apache.cassandra.locator.SimpleSeedProvider
                parameters: [{seeds: "127.0.0.1:%s"}]
            """
                .formatted(port, peerPort, seedPort));
    settings.forEach((key, value) -> yaml.append(key).append(": ").append(value).append('\n'));
    return yaml.toString();
  }

  private List<String> options(CassandraLibraries libraries, Path folder) throws IOException {
    List<String> options = new ArrayList<>(runtime);
    Stream.of(
            "java.base/java.io",
            "java.base/java.lang",
            "java.base/java.lang.reflect",
            "java.base/java.nio",
            "java.base/java.util",
            "java.base/java.util.concurrent",
            "java.base/java.util.concurrent.atomic",
            "java.base/jdk.internal.misc",
            "java.base/jdk.internal.ref",
            "java.base/sun.nio.ch",
            "java.rmi/sun.rmi.registry",
            "java.rmi/sun.rmi.server",
            "java.management.rmi/com.sun.jmx.remote.internal.rmi",
            "jdk.management/com.sun.management.internal")
        .forEach(name -> options.add("--add-opens=" + name + "=ALL-UNNAMED"));
    options.addAll(
        List.of(
            "-Xms" + heap,
            "-Xmx" + heap,
            "-javaagent:" + libraries.memoryMeter(),
            "-Djava.io.tmpdir=" + folder,
            "-Dcassandra-foreground=yes",
            "-Dcassandra.config=" + folder.resolve("cassandra.yaml").toUri(),
            "-Dcassandra.storagedir=" + folder.resolve("data"),
            "-Dcassandra.triggers_dir=" + folder.resolve("triggers"),
            "-Dlogback.configurationFile=" + folder.resolve("logback.xml"),
            "-Dcassandra.skip_wait_for_gossip_to_settle=0",
            "-Dcassandra.superuser_setup_delay_ms=0"));
    options.addAll(jvmOptions);
    return options;
  }
}
