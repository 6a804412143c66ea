package io.colonnade.node.internal.cql.system;

import static io.colonnade.node.internal.cql.system.SystemTables.TRACES;

import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.cql.function.Generator;
import io.colonnade.node.internal.cql.statement.ClientState;
import io.colonnade.node.internal.cql.statement.Reply;
import io.colonnade.node.internal.cql.value.Values;
import io.colonnade.node.internal.env.Codec;
import io.colonnade.node.internal.env.Environment;
import io.colonnade.node.internal.messaging.Messaging;
import io.colonnade.node.internal.messaging.Verb;
import io.colonnade.protocol.message.Request;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The newest traces that this node coordinated, kept in memory, and {@code system_traces} over
 * them. A driver may ask any node for a trace, so a read gathers from all. Safe for all loops.
 */
public final class Traces {
  private static final int KEPT = 1000;
  private static final Duration TIMEOUT = Duration.ofSeconds(2);

  /** Asks for the traces with these ids, or with no ids, for all. */
  private static final Verb<List<byte[]>, List<Trace>> FIND =
      new Verb<>(
          24,
          "find traces",
          Codec.of(
              (ids, out) -> out.writeList(ids, Codec.BYTES::write),
              in -> in.readList(Codec.BYTES::read)),
          Codec.of(
              (traces, out) -> out.writeList(traces, Trace::writeTo),
              in -> in.readList(Trace::readFrom)));

  private final Cluster cluster;
  private final Generator generator;
  private final Survey<List<byte[]>, List<Trace>> survey;
  private final Deque<Trace> newest = new ArrayDeque<>();

  Traces(Environment environment, Cluster cluster, Messaging messaging) {
    this.cluster = cluster;
    this.generator = new Generator(environment);
    this.survey = new Survey<>(environment, cluster, messaging, FIND, TIMEOUT);
    messaging.handle(FIND, (ids, exchange) -> exchange.reply(find(ids)));
  }

  /**
   * Starts the trace of a QUERY, PREPARE, EXECUTE or BATCH. Run the request with what this returns.
   */
  public TracedReply begin(Request request, ClientState client, Reply reply) {
    return new TracedReply(generator, request, client, reply, this::keep);
  }

  private synchronized void keep(Trace trace) {
    if (newest.size() == KEPT) {
      newest.removeFirst();
    }
    newest.addLast(trace);
  }

  private synchronized List<Trace> find(List<byte[]> ids) {
    Set<UUID> wanted =
        ids.stream().filter(id -> id.length > 0).map(Values::asUuid).collect(Collectors.toSet());
    return newest.stream().filter(trace -> ids.isEmpty() || wanted.contains(trace.id())).toList();
  }

  List<SystemTable> tables() {
    return List.of(
        SystemTable.define(TRACES, "sessions", "The newest traced requests")
            .key("session_id uuid")
            .columns("client inet", "command text", "coordinator inet", "coordinator_port int")
            .columns(
                "duration int",
                "parameters map<text, text>",
                "request text",
                "started_at timestamp")
            .rowsLater(gathering(Traces::addSession)),
        SystemTable.define(TRACES, "events", "The steps of each traced request")
            .key("session_id uuid", "event_id timeuuid")
            .columns(
                "activity text",
                "source inet",
                "source_port int",
                "source_elapsed int",
                "thread text")
            .rowsLater(gathering(Traces::addEvents)));
  }

  @FunctionalInterface
  private interface RowWriter {
    void add(RowList rows, Trace trace, InetSocketAddress coordinator);
  }

  private SystemTable.Source gathering(RowWriter writer) {
    return (execution, rows, done) ->
        survey.askAll(
            execution.client().loop(),
            Objects.requireNonNullElse(rows.partitionKeys(), List.of()),
            execution.then(
                answers -> {
                  for (Survey.Answer<List<Trace>> answer : answers) {
                    Objects.requireNonNullElse(answer.reply(), List.<Trace>of()).stream()
                        .filter(trace -> maySee(execution.client().role(), trace))
                        .forEach(trace -> writer.add(rows, trace, answer.member().peerAddress()));
                  }
                  done.run();
                }));
  }

  /** A statement's text can hold data, so only its sender and superusers see its trace. */
  private boolean maySee(@Nullable String role, Trace trace) {
    return role == null
        || role.equals(trace.role())
        || cluster.metadata().schema().roles().isSuperuser(role);
  }

  private static void addSession(RowList rows, Trace trace, InetSocketAddress coordinator) {
    rows.add(trace.id())
        .set("client", trace.client().getAddress())
        .set("command", "QUERY")
        .set("coordinator", coordinator.getAddress())
        .set("coordinator_port", coordinator.getPort())
        .set("duration", trace.durationMicros())
        .set("parameters", trace.parameters())
        .set("request", trace.request())
        .set("started_at", trace.startedAtMillis());
  }

  private static void addEvents(RowList rows, Trace trace, InetSocketAddress coordinator) {
    for (Trace.Event event : trace.events()) {
      rows.add(trace.id(), event.id())
          .set("activity", event.activity())
          .set("source", coordinator.getAddress())
          .set("source_port", coordinator.getPort())
          .set("source_elapsed", event.elapsedMicros())
          .set("thread", event.thread());
    }
  }
}
