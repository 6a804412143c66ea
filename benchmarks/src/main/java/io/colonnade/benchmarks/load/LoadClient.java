package io.colonnade.benchmarks.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.colonnade.benchmarks.client.ApacheClient;
import io.colonnade.benchmarks.client.Client;
import io.colonnade.benchmarks.client.ColonnadeClient;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;

/**
 * The main class of a client JVM. Its arguments are the {@link Driver}, the server's port and the
 * number of keys. It answers each line of standard input with one line, and exits when input ends:
 *
 * <pre>
 * query                           one read of system.local
 * fill TABLE REPLICAS             creates and fills a table
 * run WORKLOAD MILLIS PER_SECOND  one {@link Window}; a rate of 0 means flat out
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
  private final Map<Workload, Operation> operations = new EnumMap<>(Workload.class);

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
      Client client =
          driver == Driver.COLONNADE
              ? new ColonnadeClient(server, TIMEOUT)
              : new ApacheClient(server, TIMEOUT, driver == Driver.APACHE_ONE_IO_THREAD);
      new LoadClient(client, Long.parseLong(args[2])).serve();
      System.exit(0);
    } catch (IOException | RuntimeException e) {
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
            operations.computeIfAbsent(Workload.valueOf(command[1]), this::define);
        Duration length = Duration.ofMillis(Long.parseLong(command[2]));
        double rate = Double.parseDouble(command[3]);
        return (rate == 0 ? load.flatOut(operation, length) : load.paced(operation, length, rate))
            .line();
      }
      default -> throw new IllegalArgumentException("Unknown command " + command[0]);
    }
    return "done";
  }

  private Operation define(Workload workload) {
    return switch (workload) {
      case READ -> cql.read("LOCAL_QUORUM");
      case READ_AT_ONE -> cql.read("ONE");
      case BLOCKING_READ -> cql.blockingRead();
      case WRITE -> cql.write();
      case HALF_AND_HALF -> define(Workload.READ).halfAndHalf(cql.write());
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
    };
  }

  private MappedOperations mapped() {
    client.execute(Table.EVENT.creation());
    client.execute(Table.PERSON.creation());
    return new MappedOperations(client.entities(), cql.people(), cql.streams());
  }
}
