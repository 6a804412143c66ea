package io.colonnade.node.internal.cql.system;

import com.google.common.base.Ascii;
import com.google.common.primitives.Ints;
import io.colonnade.node.internal.cql.function.Generator;
import io.colonnade.node.internal.cql.statement.ClientState;
import io.colonnade.node.internal.cql.statement.Reply;
import io.colonnade.node.internal.cql.value.Values;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.message.QueryOptions;
import io.colonnade.protocol.message.Request;
import io.colonnade.protocol.message.Result;
import io.colonnade.protocol.message.Rows;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Records a request on its way to its {@link Reply}. Bound values are never recorded. */
public final class TracedReply implements Reply {
  private static final int MAX_TEXT_LENGTH = 2048;
  private static final int MAX_EVENTS = 16;

  /** Comments and quoting make the password itself hard to find, so all after the word goes. */
  private static final Pattern PASSWORD = Pattern.compile("(?is)(\\bpassword\\b).*");

  private static final Pattern ROLE = Pattern.compile("(?i)\\b(role|user)\\b");

  private final Generator generator;
  private final ClientState client;
  private final Reply reply;
  private final Consumer<Trace> store;
  private final UUID id;
  private final long startedAtMillis;
  private final long startedNanos;
  private final Map<String, String> parameters = new TreeMap<>();
  private final String description;
  private final List<Trace.Event> events = new ArrayList<>();

  TracedReply(
      Generator generator,
      Request request,
      ClientState client,
      Reply reply,
      Consumer<Trace> store) {
    this.generator = generator;
    this.client = client;
    this.reply = reply;
    this.store = store;
    this.id = nextId();
    this.startedAtMillis = generator.clock().nowMillis();
    this.startedNanos = generator.clock().nanoTime();
    this.description = describe(request);
    record("Received the request");
  }

  /** The id to send with the response. The trace can be read by the time the reply is called. */
  public UUID id() {
    return id;
  }

  /** Notes the request's parameters, and returns its kind. */
  private String describe(Request request) {
    if (request instanceof Request.Query query) {
      note(query.cql());
      note(query.options());
      return "Execute CQL3 query";
    } else if (request instanceof Request.Execute execute) {
      parameters.put(
          "prepared_id",
          HexFormat.of().formatHex(execute.id(), 0, Math.min(execute.id().length, 32)));
      note(execute.options());
      return "Execute CQL3 prepared query";
    } else if (request instanceof Request.Batch batch) {
      parameters.put("statements", Integer.toString(batch.entries().size()));
      note(batch.options());
      return "Execute batch of CQL3 queries";
    }
    note(((Request.Prepare) request).cql());
    return "Preparing CQL3 query";
  }

  private void note(String cql) {
    String text = Ascii.truncate(cql, MAX_TEXT_LENGTH, "...");
    parameters.put(
        "query", ROLE.matcher(text).find() ? PASSWORD.matcher(text).replaceFirst("$1 ...") : text);
  }

  private void note(QueryOptions options) {
    parameters.put("consistency_level", options.consistency().name());
    parameters.put("serial_consistency_level", options.serialConsistency().name());
    if (options.pageSize() > 0) {
      parameters.put("page_size", Integer.toString(options.pageSize()));
    }
  }

  @Override
  public void warn(String warning) {
    if (events.size() < MAX_EVENTS) {
      record("Warned: " + Ascii.truncate(warning, MAX_TEXT_LENGTH, "..."));
    }
    reply.warn(warning);
  }

  @Override
  public void onSuccess(Result result) {
    finish(
        result instanceof Rows rows
            ? "Answered with " + rows.rowCount() + " row(s) of " + rows.length() + " bytes"
            : "Answered");
    reply.onSuccess(result);
  }

  /** Only the code is recorded, since a message can quote the statement. */
  @Override
  public void onFailure(CqlException error) {
    finish("Failed with " + error.code());
    reply.onFailure(error);
  }

  private void finish(String outcome) {
    record(outcome);
    String role = Objects.requireNonNullElse(client.role(), "");
    store.accept(
        new Trace(
            id,
            role,
            client.clientAddress(),
            description,
            parameters,
            startedAtMillis,
            List.copyOf(events)));
  }

  private void record(String activity) {
    int elapsedMicros = Ints.saturatedCast((generator.clock().nanoTime() - startedNanos) / 1_000);
    events.add(new Trace.Event(nextId(), activity, elapsedMicros, "loop-" + client.loop().index()));
  }

  private UUID nextId() {
    return Values.asUuid(generator.timeUuid(generator.reserveTicks(1)));
  }
}
