package io.colonnade.node;

import io.colonnade.node.internal.cql.statement.ClientState;
import io.colonnade.node.internal.cql.statement.Reply;
import io.colonnade.node.internal.cql.value.JsonOutput;
import io.colonnade.node.internal.cql.value.NativeText;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.message.ColumnSpec;
import io.colonnade.protocol.message.QueryOptions;
import io.colonnade.protocol.message.Request;
import io.colonnade.protocol.message.Result;
import io.colonnade.protocol.message.Rows;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.NativeType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One SELECT of one node's own storage, with its rows as text. */
final class StoredRows implements Reply {
  private final CompletableFuture<Rows> outcome = new CompletableFuture<>();

  private StoredRows() {}

  static List<Map<String, @Nullable String>> select(Node node, String cql) {
    if (!cql.stripLeading().regionMatches(true, 0, "SELECT", 0, "SELECT".length())) {
      throw new IllegalArgumentException("Expected a SELECT, but found: " + cql);
    }
    Loop loop = node.environment().loops().get(0);
    ClientState client = new ClientState(loop, ProtocolVersion.V5, node.address(), node.address());
    Request request = new Request.Query(cql, QueryOptions.of(Consistency.ONE));
    StoredRows reply = new StoredRows();
    loop.execute(() -> node.layers().ownStorageQueries().process(request, client, reply));
    return asText(Waits.await(reply.outcome));
  }

  private static List<Map<String, @Nullable String>> asText(Rows rows) {
    List<ColumnSpec> columns = Objects.requireNonNull(rows.columns()).specs();
    List<Map<String, @Nullable String>> table = new ArrayList<>();
    for (byte[] @Nullable [] cells : rows.toList()) {
      Map<String, @Nullable String> row = new LinkedHashMap<>();
      for (int i = 0; i < cells.length; i++) {
        ColumnSpec column = columns.get(i);
        row.put(column.name(), cells[i] == null ? null : asText(column.type(), cells[i]));
      }
      table.add(row);
    }
    return table;
  }

  private static String asText(CqlType type, byte[] value) {
    return type instanceof NativeType plain
        ? NativeText.format(plain, value)
        : JsonOutput.of(type, value);
  }

  @Override
  public void onSuccess(Result result) {
    outcome.complete((Rows) result);
  }

  @Override
  public void onFailure(CqlException error) {
    outcome.completeExceptionally(new IllegalArgumentException(error.getMessage()));
  }

  @Override
  public void warn(String warning) {}
}
