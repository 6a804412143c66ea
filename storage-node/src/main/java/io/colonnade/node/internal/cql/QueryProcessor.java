package io.colonnade.node.internal.cql;

import static io.colonnade.protocol.error.CqlException.invalid;
import static java.util.Objects.requireNonNull;

import io.colonnade.node.internal.coordinator.Coordinator;
import io.colonnade.node.internal.cql.PreparedStatements.Entry;
import io.colonnade.node.internal.cql.function.Generator;
import io.colonnade.node.internal.cql.modify.Batch;
import io.colonnade.node.internal.cql.modify.Modification;
import io.colonnade.node.internal.cql.modify.Write;
import io.colonnade.node.internal.cql.parse.CqlParser.RootContext;
import io.colonnade.node.internal.cql.parse.Syntax;
import io.colonnade.node.internal.cql.statement.Access;
import io.colonnade.node.internal.cql.statement.ClientState;
import io.colonnade.node.internal.cql.statement.Definitions;
import io.colonnade.node.internal.cql.statement.Execution;
import io.colonnade.node.internal.cql.statement.Reply;
import io.colonnade.node.internal.cql.statement.Statement;
import io.colonnade.node.internal.cql.statement.VirtualTables;
import io.colonnade.node.internal.env.Environment;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.schema.Schema;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.message.Prepared;
import io.colonnade.protocol.message.QueryOptions;
import io.colonnade.protocol.message.Request;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs the CQL requests of all of a node's connections. Safe to call from every loop. */
public final class QueryProcessor {
  private final Supplier<Schema> schemas;
  private final Planner planner;
  private final Generator generator;
  private final PreparedStatements prepared = new PreparedStatements();

  /**
   * @param schemas gives the node's current schema
   * @param coordinators gives a loop's own coordinator
   */
  public QueryProcessor(
      Environment environment,
      Supplier<Schema> schemas,
      Function<Loop, Coordinator> coordinators,
      Definitions definitions,
      VirtualTables virtualTables) {
    this.schemas = schemas;
    this.planner = new Planner(coordinators, definitions, virtualTables);
    this.generator = new Generator(environment);
  }

  /**
   * Answers a QUERY, PREPARE, EXECUTE or BATCH. Call it on the client's loop. It never throws, and
   * may complete the reply before it returns.
   */
  public void process(Request request, ClientState client, Reply reply) {
    try {
      Schema schema = schemas.get();
      if (request instanceof Request.Execute execute) {
        execute(execute, client, schema, reply);
      } else if (request instanceof Request.Query query) {
        Entry entry = plan(query.cql(), keyspace(query.options().keyspace(), client), schema);
        run(entry, query.options(), client, schema, reply);
      } else if (request instanceof Request.Batch batch) {
        run(new Entry(assemble(batch, client, schema), ""), batch.options(), client, schema, reply);
      } else {
        reply.onSuccess(prepare((Request.Prepare) request, client, schema));
      }
    } catch (RuntimeException e) {
      reply.onFailure(CqlException.from(e));
    }
  }

  private Prepared prepare(Request.Prepare request, ClientState client, Schema schema) {
    String keyspace = keyspace(request.keyspace(), client);
    RootContext root = Syntax.parse(request.cql());
    Statement statement = planner.plan(root, keyspace, schema);
    Entry entry = new Entry(statement, request.cql());
    byte[] id = prepared.put(entry, request.cql(), Planner.isQualified(root) ? null : keyspace);
    return new Prepared(
        id, statement.variables(), statement.partitionKeyIndexes(), statement.resultColumns());
  }

  /** Results whose columns vary, such as those of conditional writes, always carry their own. */
  private void execute(Request.Execute request, ClientState client, Schema schema, Reply reply) {
    Entry entry = prepared.get(request.id(), schema);
    boolean described = entry.statement().resultColumns().size() > 0;
    run(
        entry,
        request.options(),
        client,
        schema,
        described ? new KnownMetadata(request, reply) : reply);
  }

  private Batch assemble(Request.Batch request, ClientState client, Schema schema) {
    String keyspace = keyspace(request.options().keyspace(), client);
    Map<String, Entry> byText = new HashMap<>();
    List<Modification> members = new ArrayList<>(request.entries().size());
    List<byte[] @Nullable []> values = new ArrayList<>(request.entries().size());
    for (Request.Batch.Entry item : request.entries()) {
      Entry entry =
          item.cql() != null
              ? byText.computeIfAbsent(item.cql(), cql -> plan(cql, keyspace, schema))
              : prepared.get(requireNonNull(item.id()), schema);
      if (!(entry.statement() instanceof Write write)) {
        throw invalid("A batch can hold only INSERT, UPDATE and DELETE statements");
      }
      members.add(write.plan());
      values.add(entry.binder().bind(item.values(), List.of()));
    }
    return Batch.listed(request.type(), members, values, planner.coordinators());
  }

  private Entry plan(String cql, @Nullable String keyspace, Schema schema) {
    return new Entry(planner.plan(Syntax.parse(cql), keyspace, schema), cql);
  }

  private void run(
      Entry entry, QueryOptions options, ClientState client, Schema schema, Reply reply) {
    String role = client.role();
    if (role != null) {
      entry.statement().authorize(new Access(schema.roles(), role));
    }
    byte[] @Nullable [] values = entry.binder().bind(options.values(), options.valueNames());
    entry.statement().execute(new Execution(client, schema, options, values, generator, reply));
  }

  private static @Nullable String keyspace(@Nullable String requested, ClientState client) {
    return requested != null ? requested : client.keyspace();
  }
}
