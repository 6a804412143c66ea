package io.colonnade.node.internal.cql.admin;

import static io.colonnade.protocol.types.NativeType.BIGINT;
import static io.colonnade.protocol.types.NativeType.BOOLEAN;
import static io.colonnade.protocol.types.NativeType.INT;
import static io.colonnade.protocol.types.NativeType.TEXT;

import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.cluster.ClusterMetadata;
import io.colonnade.node.internal.cluster.Member;
import io.colonnade.node.internal.cluster.Replicas;
import io.colonnade.node.internal.cql.statement.Execution;
import io.colonnade.node.internal.cql.system.Listing;
import io.colonnade.node.internal.cql.system.Survey;
import io.colonnade.node.internal.cql.value.JsonInput;
import io.colonnade.node.internal.cql.value.NativeText;
import io.colonnade.node.internal.data.Findings;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.PartitionKey;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.env.Environment;
import io.colonnade.node.internal.messaging.Messaging;
import io.colonnade.node.internal.replica.Replica;
import io.colonnade.node.internal.replica.Requests;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.NativeType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows the replicas of a partition and what each of them holds, without mending any. */
final class Locate implements Procedure.Body {
  static final Listing RESULT =
      Listing.of("system", "locate")
          .with("address", TEXT)
          .with("host_id", NativeType.UUID)
          .with("token", BIGINT)
          .with("pending", BOOLEAN)
          .with("live_rows", INT)
          .with("newest_write", BIGINT)
          .with("digest", TEXT)
          .with("complete", BOOLEAN)
          .with("error", TEXT);

  private static final int MAX_ROWS = 10_000;

  private final Cluster cluster;
  private final Survey<Requests.Read, Findings> survey;

  Locate(Environment environment, Cluster cluster, Messaging messaging, Replica replica) {
    this.cluster = cluster;
    this.survey =
        new Survey<>(
            environment,
            cluster,
            messaging,
            replica.endpoints().read().verb(),
            Duration.ofSeconds(5));
  }

  @Override
  public void run(List<String> arguments, Execution execution) {
    ClusterMetadata metadata = cluster.metadata();
    Table table = metadata.schema().requireTable(arguments.get(0), arguments.get(1));
    PartitionKey key = key(table, arguments.subList(2, arguments.size()));
    Replicas replicas = metadata.placement(table.keyspace()).replicas(key.token());
    long now = execution.nowSeconds();
    ReadCommand command =
        ReadCommand.of(key, ReadCommand.ALL_ROWS, now).withLimits(MAX_ROWS, ReadCommand.NO_LIMIT);
    survey.ask(
        execution.client().loop(),
        replicas.all(),
        metadata.epoch(),
        new Requests.Read(table.storageId(), command),
        execution.then(
            answers ->
                execution.onSuccess(
                    RESULT.rows(
                        answers.stream().map(answer -> row(answer, key, replicas, now)).toList(),
                        null))));
  }

  /**
   * A part of a native type is written as its literal is, without quotes, and any other as JSON.
   */
  private static PartitionKey key(Table table, List<String> parts) {
    List<Column> columns = table.partitionKey();
    if (parts.size() != columns.size()) {
      throw CqlException.invalid(
          "The partition key of %s is %s, but %d value(s) came"
              .formatted(table, columns.stream().map(Column::name).toList(), parts.size()));
    }
    byte[][] values = new byte[parts.size()][];
    for (int i = 0; i < values.length; i++) {
      CqlType type = columns.get(i).type();
      byte[] value =
          type instanceof NativeType simple
              ? NativeText.parse(simple, parts.get(i))
              : JsonInput.read(type, parts.get(i));
      if (value == null) {
        throw CqlException.invalid("The key column " + columns.get(i).name() + " cannot be null");
      }
      values[i] = value;
    }
    return PartitionKey.of(values);
  }

  private static List<@Nullable Object> row(
      Survey.Answer<Findings> answer, PartitionKey key, Replicas replicas, long nowSeconds) {
    Member member = answer.member();
    List<@Nullable Object> row = new ArrayList<>();
    row.addAll(
        List.of(
            member, member.hostId(), key.token(), !replicas.current().contains(member.hostId())));
    Findings findings = answer.reply();
    if (findings == null) {
      row.addAll(Collections.nCopies(4, null));
    } else {
      Partition held =
          findings.partitions().isEmpty() ? Partition.empty(key) : findings.partitions().get(0);
      row.add(held.live(nowSeconds).rows().size());
      row.add(held.isEmpty() ? null : Long.valueOf(held.maxTimestamp()));
      row.add(HexFormat.of().toHexDigits(findings.digest()));
      row.add(findings.cutOff() == null);
    }
    row.add(answer.error());
    return row;
  }
}
