package io.colonnade.benchmarks.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.colonnade.benchmarks.client.ApacheClient;
import io.colonnade.benchmarks.client.Client;
import io.colonnade.benchmarks.client.ColonnadeClient;
import io.colonnade.benchmarks.client.Endpoint;
import io.colonnade.benchmarks.feature.Features;
import io.colonnade.benchmarks.feature.Variant;
import io.colonnade.servers.Identity;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * The main class of a client JVM. Its arguments are the {@link Driver}, the server's port, the
 * number of keys, whether to use LZ4, and for TLS a trust store. It answers each line of standard
 * input with one line, and exits when input ends:
 *
 * <pre>
 * query                              one read of system.local
 * fill TABLE REPLICAS                creates and fills a table
 * run WORKLOAD VARIANT MILLIS RATE   one {@link Window}; a rate of 0 means flat out
 * </pre>
 */
public final class LoadClient {
  /** Long enough that a cold or compacting server slows a run and does not end it. */
  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  /** Which driver a client JVM runs. */
  public enum Driver {
    APACHE,
    APACHE_ONE_IO_THREAD,
    COLONNADE
  }

  private final Client client;
  private final CqlOperations cql;
  private final Load load = new Load();
  private final Map<String, Operation> operations = new HashMap<>();
  private @Nullable Features features;

  private LoadClient(Client client, long keys) {
    this.client = client;
    this.cql = new CqlOperations(client, keys);
  }

  /** See the class comment. */
  public static void main(String[] args) {
    try {
      Driver driver = Driver.valueOf(args[0]);
      InetSocketAddress server =
          new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[1]));
      Endpoint endpoint =
          new Endpoint(
              server,
              TIMEOUT,
              Boolean.parseBoolean(args[3]),
              args.length > 4 ? trusting(Path.of(args[4])) : null);
      Client client =
          driver == Driver.COLONNADE
              ? new ColonnadeClient(endpoint)
              : new ApacheClient(endpoint, driver == Driver.APACHE_ONE_IO_THREAD);
      new LoadClient(client, Long.parseLong(args[2])).serve();
      System.exit(0);
    } catch (IOException | GeneralSecurityException | RuntimeException e) {
      Thread.currentThread().getThreadGroup().uncaughtException(Thread.currentThread(), e);
      System.exit(1); // The driver's threads would keep the JVM alive.
    }
  }

  private void serve() throws IOException {
    BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = commands.readLine(); line != null; line = commands.readLine()) {
      System.out.println(answer(line.split(" ", -1)));
    }
  }

  private String answer(String[] command) {
    switch (command[0]) {
      case "query" -> client.execute("SELECT release_version FROM system.local");
      case "fill" -> {
        client.execute(
            "CREATE KEYSPACE IF NOT EXISTS bench WITH replication ="
                + " {'class': 'NetworkTopologyStrategy', 'datacenter1': "
                + Integer.parseInt(command[2])
                + "}");
        cql.fill(Table.valueOf(command[1]), load);
      }
      case "run" -> {
        Operation operation =
            operations.computeIfAbsent(
                command[1] + " " + command[2],
                unused -> define(Workload.valueOf(command[1]), command[2]));
        Duration length = Duration.ofMillis(Long.parseLong(command[3]));
        double rate = Double.parseDouble(command[4]);
        return (rate == 0 ? load.flatOut(operation, length) : load.paced(operation, length, rate))
            .line();
      }
      default -> throw new IllegalArgumentException("Unknown command " + command[0]);
    }
    return "done";
  }

  private Operation define(Workload workload, String variant) {
    return switch (workload) {
      case READ -> cql.read("LOCAL_QUORUM");
      case READ_AT_ONE -> cql.read("ONE");
      case BLOCKING_READ -> cql.blockingRead();
      case WRITE -> cql.write();
      case HALF_AND_HALF -> define(Workload.READ, variant).halfAndHalf(cql.write());
      case SLICE -> cql.slice();
      case REVERSED_SLICE -> cql.reversedSlice();
      case TOMBSTONE_SLICE -> cql.tombstoneSlice();
      case SCAN -> cql.scan();
      case READ_BLOB -> cql.readBlob();
      case WRITE_BLOB -> cql.writeBlob();
      case CONDITIONAL_INSERT -> cql.conditionalInsert();
      case COUNTER -> cql.counter();
      case MAPPED_SAVE -> mapped().save();
      case MAPPED_FIND -> mapped().find();
      case MAPPED_SLICE -> mapped().slice();
      case MAPPED_ZIPFIAN -> mapped().zipfian();
      case FEATURE -> features().define(Variant.named(variant));
    };
  }

  private static SSLContext trusting(Path trustStore) throws IOException, GeneralSecurityException {
    TrustManagerFactory trust =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(KeyStore.getInstance(trustStore.toFile(), Identity.PASSWORD.toCharArray()));
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    return context;
  }

  private Features features() {
    if (features == null) {
      features = new Features(((ColonnadeClient) client).session(), load, cql.people());
    }
    return features;
  }

  private MappedOperations mapped() {
    client.execute(Table.EVENT.creation());
    client.execute(Table.PERSON.creation());
    return new MappedOperations(client.entities(), cql.people(), cql.streams());
  }
}
