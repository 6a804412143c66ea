package io.colonnade.node.internal.cql.modify;

import static io.colonnade.protocol.error.CqlException.invalid;

import io.colonnade.node.internal.coordinator.Coordinator;
import io.colonnade.node.internal.cql.parse.CqlParser.BatchContext;
import io.colonnade.node.internal.cql.statement.Access;
import io.colonnade.node.internal.cql.statement.Execution;
import io.colonnade.node.internal.cql.statement.Plans;
import io.colonnade.node.internal.cql.term.Inputs;
import io.colonnade.node.internal.cql.term.Planning;
import io.colonnade.node.internal.cql.term.Variables;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.schema.Schema;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.error.WriteType;
import io.colonnade.protocol.message.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Modifications that are sent as one: either written as BEGIN BATCH, or listed in a request. */
public final class Batch extends WriteStatement {
  /** What the batch's own marker belongs to. Drivers cannot route a statement that has one. */
  private static final String NO_TABLE = "[batch]";

  private final Request.Batch.Type type;
  private final List<Modification> members;
  private final Attributes attributes;
  private final boolean conditional;

  /** Each member's own values, or null if all share those of the execution. */
  private final @Nullable List<byte[] @Nullable []> memberValues;

  private Batch(
      Request.Batch.Type type,
      List<Modification> members,
      Attributes attributes,
      Variables variables,
      @Nullable List<byte[] @Nullable []> memberValues,
      Function<Loop, Coordinator> coordinators) {
    super(variables, memberValues == null ? routedBy(members, variables) : null, coordinators);
    this.type = type;
    this.members = members;
    this.attributes = attributes;
    this.conditional = members.stream().anyMatch(member -> member.conditions().isPresent());
    this.memberValues = memberValues;
    check();
  }

  /** Plans BEGIN BATCH, whose members are planned already and have declared their markers. */
  public static Batch written(
      BatchContext batch,
      List<Modification> members,
      Variables variables,
      Function<Loop, Coordinator> coordinators) {
    Request.Batch.Type type =
        batch.UNLOGGED() != null
            ? Request.Batch.Type.UNLOGGED
            : batch.COUNTER() != null ? Request.Batch.Type.COUNTER : Request.Batch.Type.LOGGED;
    Attributes attributes =
        Attributes.of(
            batch.using(),
            (integer, place) ->
                integer.marker() == null
                    ? Planning.constant(integer.getStart(), place)
                    : variables.declare(integer.marker(), NO_TABLE, NO_TABLE, place),
            0);
    return new Batch(type, members, attributes, variables, null, coordinators);
  }

  /** A batch for one run, of statements that each come with their own checked values. */
  public static Batch listed(
      Request.Batch.Type type,
      List<Modification> members,
      List<byte[] @Nullable []> values,
      Function<Loop, Coordinator> coordinators) {
    Attributes none = new Attributes(null, null, 0);
    return new Batch(type, members, none, new Variables(0), values, coordinators);
  }

  @Override
  public boolean isCurrent(Schema schema) {
    return members.stream().allMatch(member -> Plans.isCurrent(member.table(), schema));
  }

  @Override
  public void authorize(Access access) {
    members.forEach(member -> member.authorize(access));
  }

  @Override
  public void execute(Execution execution) {
    long now = execution.nowSeconds();
    List<Change> changes = new ArrayList<>(members.size());
    for (int i = 0; i < members.size(); i++) {
      byte[] @Nullable [] values = memberValues == null ? execution.values() : memberValues.get(i);
      changes.add(Change.of(members.get(i), values, execution, now));
    }
    Coordinator coordinator = coordinator(execution);
    if (conditional) {
      new ConditionalWrite(changes, true, now).start(coordinator, execution);
      return;
    }
    Inputs inputs = new Inputs(execution.values(), execution.generator(), now);
    Writer writer = new Writer(attributes.timestamp(inputs, execution.timestamp()), now, false);
    WriteType kind = type == Request.Batch.Type.LOGGED ? WriteType.BATCH : WriteType.UNLOGGED_BATCH;
    new PlainWrite(changes, kind, writer, coordinator, execution).start();
  }

  private static @Nullable Table routedBy(List<Modification> members, Variables variables) {
    return isOnOneTable(members)
            && variables.toColumns().specs().stream()
                .noneMatch(spec -> spec.table().equals(NO_TABLE))
        ? members.get(0).table()
        : null;
  }

  private static boolean isOnOneTable(List<Modification> members) {
    return !members.isEmpty()
        && members.stream()
            .allMatch(m -> m.table().storageId() == members.get(0).table().storageId());
  }

  private void check() {
    long counters = members.stream().filter(member -> member.table().isCounter()).count();
    if (attributes.ttlTerm() != null) {
      throw invalid("A batch takes no TTL of its own: give one to each statement");
    }
    if (attributes.timestampTerm() != null) {
      if (conditional || counters > 0 || type == Request.Batch.Type.COUNTER) {
        throw invalid("A batch with conditions or counters takes no TIMESTAMP");
      }
      if (members.stream().anyMatch(member -> member.attributes().timestampTerm() != null)) {
        throw invalid("Give TIMESTAMP to the batch or to its statements, not to both");
      }
    }
    if (counters < members.size() && (counters > 0 || type == Request.Batch.Type.COUNTER)) {
      throw invalid("A batch that changes counters can change nothing else");
    }
    if (counters > 0 && type == Request.Batch.Type.LOGGED) {
      throw invalid("A logged batch cannot change counters: use BEGIN COUNTER BATCH");
    }
    if (conditional && !isOnOneTable(members)) {
      throw invalid("A batch with conditions must keep to one table");
    }
  }
}
