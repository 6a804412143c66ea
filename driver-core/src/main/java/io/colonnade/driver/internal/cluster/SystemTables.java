package io.colonnade.driver.internal.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.NodeInfo;
import io.colonnade.driver.Outcome;
import io.colonnade.driver.Row;
import io.colonnade.driver.internal.codec.Codecs;
import io.colonnade.driver.internal.concurrent.Blocking;
import io.colonnade.driver.internal.connection.Connection;
import io.colonnade.driver.internal.connection.Connector;
import io.colonnade.driver.internal.lane.RowPage;
import io.colonnade.driver.internal.result.Layout;
import io.colonnade.driver.internal.result.ResultPage;
import io.colonnade.driver.internal.result.Served;
import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.message.Columns;
import io.colonnade.protocol.message.QueryOptions;
import io.colonnade.protocol.message.Request;
import io.colonnade.protocol.message.Response;
import io.colonnade.protocol.message.ResponseExtras;
import io.colonnade.protocol.message.Rows;
import io.colonnade.protocol.ring.ReplicationStrategy;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Reads what one node knows of the cluster. Its methods block. */
final class SystemTables {
  private static final String MURMUR3 = "org.apache.cassandra.dht.Murmur3Partitioner";

  /** A node as the tables describe it, at the address that it advertises. */
  record Described(NodeInfo node, long[] tokens) {}

  /** The answering node comes first among the nodes. */
  record Snapshot(
      String clusterName, List<Described> nodes, Map<String, ReplicationStrategy> keyspaces) {}

  private final Connection connection;
  private final Duration timeout;

  SystemTables(Connection connection, Duration timeout) {
    this.connection = connection;
    this.timeout = timeout;
  }

  static CompletableFuture<Response> query(Connection connection, String cql) {
    return connection.call(new Request.Query(cql, QueryOptions.of(Consistency.ONE)));
  }

  Snapshot read() throws IOException {
    CompletableFuture<Response> localRows =
        query(connection, "SELECT * FROM system.local WHERE key = 'local'");
    CompletableFuture<Response> peerRows = query(connection, "SELECT * FROM system.peers_v2");
    CompletableFuture<Response> keyspaceRows =
        query(connection, "SELECT keyspace_name, replication FROM system_schema.keyspaces");
    List<Row> local = rows(localRows);
    if (local.isEmpty() || !isComplete(local.get(0))) {
      throw new IOException("the node does not describe itself in system.local yet");
    }
    boolean murmur3 = MURMUR3.equals(local.get(0).getString("partitioner"));
    List<Described> nodes = new ArrayList<>();
    nodes.add(describe(local.get(0), murmur3));
    for (Row peer : peers(peerRows)) {
      // A node that is joining or has just left has a row with parts missing.
      if (isComplete(peer) && !peer.isNull("tokens")) {
        nodes.add(describe(peer, murmur3));
      }
    }
    return new Snapshot(
        requireNonNullElse(local.get(0).getString("cluster_name"), ""),
        nodes,
        strategies(rows(keyspaceRows)));
  }

  private List<Row> peers(CompletableFuture<Response> newerTable) throws IOException {
    try {
      return rows(newerTable);
    } catch (CqlException beforeCassandra4) {
      return rows(query(connection, "SELECT * FROM system.peers"));
    }
  }

  private static boolean isComplete(Row row) {
    return !row.isNull("host_id") && !row.isNull("data_center") && !row.isNull("rack");
  }

  private Described describe(Row row, boolean murmur3) {
    NodeInfo node =
        new NodeInfo(
            requireNonNull(row.getUuid("host_id")),
            advertisedAddress(row),
            requireNonNull(row.getString("data_center")),
            requireNonNull(row.getString("rack")),
            requireNonNullElse(row.getString("release_version"), ""));
    List<String> texts = murmur3 ? row.getList("tokens", String.class) : List.of();
    long[] tokens = new long[texts.size()];
    for (int i = 0; i < tokens.length; i++) {
      tokens[i] = Long.parseLong(texts.get(i));
    }
    return new Described(node, tokens);
  }

  /** The three tables name these columns differently, and the oldest has no port. */
  private InetSocketAddress advertisedAddress(Row row) {
    InetAddress host = first(row, InetAddress.class, "native_address", "rpc_address");
    if (host == null || host.isAnyLocalAddress()) {
      host =
          requireNonNullElse(
              first(row, InetAddress.class, "peer"), connection.address().getAddress());
    }
    Integer port = first(row, Integer.class, "native_port", "rpc_port");
    return new InetSocketAddress(host, port != null ? port : connection.address().getPort());
  }

  private static <T> @Nullable T first(Row row, Class<T> type, String... names) {
    for (String name : names) {
      int index = ((RowPage.Position) row).page().layout().find(name);
      if (index >= 0) {
        return row.get(index, type);
      }
    }
    return null;
  }

  private static Map<String, ReplicationStrategy> strategies(List<Row> keyspaces) {
    Map<String, ReplicationStrategy> strategies = new HashMap<>();
    for (Row row : keyspaces) {
      Optional<ReplicationStrategy> strategy =
          ReplicationStrategy.fromOptions(row.getMap(1, String.class, String.class));
      if (strategy.isPresent()) {
        strategies.put(requireNonNull(row.getString(0)), strategy.get());
      }
    }
    return strategies;
  }

  /** Waits for a query's rows. */
  List<Row> rows(CompletableFuture<Response> answer) throws IOException {
    if (!(await(answer) instanceof Rows rows)) {
      throw new IOException("a system table gave no rows");
    }
    NodeInfo unknown = new NodeInfo(new UUID(0, 0), connection.address(), "", "", "");
    Layout layout = new Layout(requireNonNullElse(rows.columns(), Columns.NONE), Codecs.BUILT_IN);
    return new ResultPage(
            layout, rows, new Served(unknown, ConsistencyLevel.ONE, 1, ResponseExtras.NONE), null)
        .currentPage();
  }

  /**
   * Waits for an answer.
   *
   * @throws CqlException if the node refused
   */
  Response await(CompletableFuture<Response> answer) throws IOException {
    try {
      return answer.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof CqlException refusal) {
        throw refusal;
      }
      throw new IOException(Connector.describe(e), e);
    } catch (TimeoutException e) {
      answer.cancel(false);
      throw new IOException("no answer within " + timeout.toMillis() + " ms", e);
    } catch (InterruptedException e) {
      throw Blocking.interrupted(e, Outcome.NOT_APPLIED);
    }
  }
}
