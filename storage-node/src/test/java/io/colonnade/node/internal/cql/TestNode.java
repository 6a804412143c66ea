package io.colonnade.node.internal.cql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.node.internal.Layers;
import io.colonnade.node.internal.cluster.ClusterSettings;
import io.colonnade.node.internal.cluster.MetadataChange;
import io.colonnade.node.internal.cql.statement.ClientState;
import io.colonnade.node.internal.cql.statement.Reply;
import io.colonnade.node.internal.cql.value.Values;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Cancellable;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.schema.SchemaChange;
import io.colonnade.node.internal.storage.MemoryStore;
import io.colonnade.node.internal.storage.Store;
import io.colonnade.node.sim.SimNetwork;
import io.colonnade.node.sim.SimProcess;
import io.colonnade.node.sim.Simulator;
import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorCode;
import io.colonnade.protocol.message.Prepared;
import io.colonnade.protocol.message.QueryOptions;
import io.colonnade.protocol.message.Request;
import io.colonnade.protocol.message.Result;
import io.colonnade.protocol.message.Rows;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** One whole node on the test's own thread, with a client that is using the keyspace {@code ks}. */
final class TestNode {
  private static final InetSocketAddress ADDRESS =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 7000);

  private final Simulator simulator = new Simulator(1);
  private final SimProcess process;
  private final Layers layers;
  private final Loop loop;
  private boolean ready;

  final ClientState client;
  final List<String> warnings = new ArrayList<>();

  TestNode() {
    this(new MemoryStore());
  }

  TestNode(Store store) {
    process = new SimProcess(simulator, 1);
    loop = process.loops().get(0);
    client = new ClientState(loop, ProtocolVersion.V5, ADDRESS, ADDRESS);
    layers =
        new Layers(
            process,
            new SimNetwork(simulator).attach(process, ADDRESS),
            store,
            new ClusterSettings(
                ADDRESS, ADDRESS, "datacenter1", "rack1", List.of(), null, Duration.ofHours(1)),
            new Layers.Options(false, null, 256 << 20, Path.of("unused")));
    layers.start(() -> ready = true, process.background());
    simulator.await("the node", () -> ready);
    run(
        "CREATE KEYSPACE ks WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
    run("USE ks");
  }

  /** Returns the result, or throws the error. {@link #warnings} are then this request's. */
  Result send(Request request) {
    List<Supplier<Result>> outcomes = new ArrayList<>();
    warnings.clear();
    Reply reply = reply(outcomes);
    loop.execute(() -> layers.queries().process(request, client, reply));
    simulator.await("the reply", () -> !outcomes.isEmpty());
    assertThat(outcomes).hasSize(1);
    return outcomes.get(0).get();
  }

  /** Starts a statement at some moment within the next 2 ms, and does not wait for it. */
  void runSoon(String cql, byte[]... values) {
    Request request = new Request.Query(cql, QueryOptions.of(Consistency.ONE, values));
    Reply reply = reply(new ArrayList<>());
    loop.schedule(
        simulator.random().nextLong(2_000_000),
        () -> layers.queries().process(request, client, reply));
  }

  /** Makes requests while every turn of the node's loop takes this long. */
  void slowly(Duration turn, Runnable requests) {
    Cancellable brake = loop.every(Duration.ofNanos(1), () -> process.pause(turn));
    try {
      requests.run();
    } finally {
      brake.cancel();
    }
  }

  void propose(SchemaChange change) {
    List<Object> outcomes = new ArrayList<>();
    layers
        .cluster()
        .propose(
            loop,
            new MetadataChange.AlterSchema(change),
            Callback.of(outcomes::add, outcomes::add));
    simulator.await("the change", () -> !outcomes.isEmpty());
    assertThat(outcomes).containsExactly(true);
  }

  Result run(String cql, byte[]... values) {
    return send(new Request.Query(cql, QueryOptions.of(Consistency.ONE, values)));
  }

  Rows page(String cql, int size, byte[] pagingState) {
    return (Rows) send(new Request.Query(cql, options(List.of(), false, size, pagingState)));
  }

  Prepared prepare(String cql) {
    return (Prepared) send(new Request.Prepare(cql, null));
  }

  Result execute(Prepared statement, byte[]... values) {
    QueryOptions options = QueryOptions.of(Consistency.ONE, values);
    return send(new Request.Execute(statement.id(), statement.resultMetadataId(), options));
  }

  static QueryOptions options(
      List<String> names,
      boolean skipMetadata,
      int pageSize,
      byte[] pagingState,
      byte[]... values) {
    return new QueryOptions(
        Consistency.ONE,
        Consistency.SERIAL,
        values,
        names,
        skipMetadata,
        pageSize,
        pagingState,
        QueryOptions.NO_TIMESTAMP,
        null,
        QueryOptions.NO_NOW);
  }

  private Reply reply(List<Supplier<Result>> outcomes) {
    return new Reply() {
      @Override
      public void onSuccess(Result result) {
        outcomes.add(() -> result);
      }

      @Override
      public void onFailure(CqlException error) {
        outcomes.add(
            () -> {
              throw error;
            });
      }

      @Override
      public void warn(String warning) {
        warnings.add(warning);
      }
    };
  }

  /** The first column of each row, as an int. */
  static List<Integer> ints(Result result) {
    return ((Rows) result).toList().stream().map(row -> Values.asInt(row[0])).toList();
  }

  static void assertRefused(ErrorCode code, String words, Runnable request) {
    assertThatThrownBy(request::run)
        .hasMessageContaining(words)
        .isInstanceOfSatisfying(CqlException.class, e -> assertThat(e.code()).isEqualTo(code));
  }
}
