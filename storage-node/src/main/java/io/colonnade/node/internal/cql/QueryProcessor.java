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
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs the CQL requests of all of a node's connections. Safe to call from every loop. */
public final class QueryProcessor {
  /** Text up to this long parses in about a millisecond. Longer text would hold up the loop. */
  private static final int MAX_CHARACTERS_ON_LOOP = 16 << 10;

  private final Supplier<Schema> schemas;
  private final Executor parser;
  private final Planner planner;
  private final Generator generator;
  private final PreparedStatements prepared = new PreparedStatements();

  /** What is left of a request once its text is planned. It runs on the client's loop. */
  @FunctionalInterface
  private interface Planned {
    void answer(ClientState client, Reply reply);
  }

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
    this.parser = environment.parser();
    this.planner = new Planner(coordinators, definitions, virtualTables);
    this.generator = new Generator(environment);
  }

  /**
   * Answers a QUERY, PREPARE, EXECUTE or BATCH. Call it on the client's loop. It never throws, and
   * may complete the reply before it returns.
   */
  public void process(Request request, ClientState client, Reply reply) {
    try {
      if (request instanceof Request.Execute execute) {
        execute(execute, client, schemas.get(), reply);
      } else if (textLength(request) <= MAX_CHARACTERS_ON_LOOP) {
        plan(request, client.keyspace()).answer(client, reply);
      } else {
        planAside(request, client.keyspace(), client, reply);
      }
    } catch (RuntimeException e) {
      reply.onFailure(CqlException.from(e));
    }
  }

  private static int textLength(Request request) {
    if (request instanceof Request.Batch batch) {
      int length = 0;
      for (Request.Batch.Entry item : batch.entries()) {
        length += item.cql() == null ? 0 : item.cql().length();
      }
      return length;
    }
    return request instanceof Request.Query query
        ? query.cql().length()
        : ((Request.Prepare) request).cql().length();
  }

  /** The parser's queue needs no bound: a request counts against memory until it is answered. */
  private void planAside(
      Request request, @Nullable String keyspace, ClientState client, Reply reply) {
    CompletableFuture.supplyAsync(() -> plan(request, keyspace), parser)
        .whenCompleteAsync(
            (planned, failure) -> {
              try {
                if (failure == null) {
                  planned.answer(client, reply);
                } else {
                  reply.onFailure(CqlException.from(requireNonNull(failure.getCause())));
                }
              } catch (RuntimeException | StackOverflowError e) {
                reply.onFailure(CqlException.from(e));
              }
            },
            client.loop());
  }

  /** Does the part of a request that may run on any thread. */
  private Planned plan(Request request, @Nullable String current) {
    Schema schema = schemas.get();
    if (request instanceof Request.Prepare prepare) {
      Prepared result = prepare(prepare, keyspace(prepare.keyspace(), current), schema);
      return (client, reply) -> reply.onSuccess(result);
    }
    QueryOptions options;
    Entry entry;
    if (request instanceof Request.Batch batch) {
      options = batch.options();
      entry = new Entry(assemble(batch, keyspace(options.keyspace(), current), schema), "");
    } else {
      Request.Query query = (Request.Query) request;
      options = query.options();
      entry = plan(query.cql(), keyspace(options.keyspace(), current), schema);
    }
    return (client, reply) -> {
      Schema latest = schemas.get();
      if (latest == schema || entry.statement().isCurrent(latest)) {
        run(entry, options, client, latest, reply);
      } else {
        planAside(request, current, client, reply);
      }
    };
  }

  private Prepared prepare(Request.Prepare request, @Nullable String keyspace, Schema schema) {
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

  private Batch assemble(Request.Batch request, @Nullable String keyspace, Schema schema) {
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

  private static @Nullable String keyspace(@Nullable String requested, @Nullable String current) {
    return requested != null ? requested : current;
  }
}
