package io.colonnade.node.internal.cql.admin;

import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.cluster.Member;
import io.colonnade.node.internal.cql.statement.Execution;
import io.colonnade.node.internal.cql.system.RowList;
import io.colonnade.node.internal.cql.system.Survey;
import io.colonnade.node.internal.cql.system.SystemTable;
import io.colonnade.node.internal.cql.system.SystemTables;
import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.node.internal.env.Codec;
import io.colonnade.node.internal.env.Environment;
import io.colonnade.node.internal.messaging.Messaging;
import io.colonnade.node.internal.messaging.Verb;
import io.colonnade.node.internal.repair.Job;
import io.colonnade.node.internal.repair.Repair;
import java.time.Duration;
import java.util.List;
import java.util.Objects;

/** {@code system_views.jobs}: the running and recent long work of every node that is up. */
final class JobsView {
  private static final Verb<Codec.Nothing, List<Status>> LIST =
      new Verb<>(
          25,
          "list jobs",
          Codec.NOTHING,
          Codec.of(
              (jobs, out) -> out.writeList(jobs, Status::writeTo),
              in -> in.readList(Status::readFrom)));

  private final Survey<Codec.Nothing, List<Status>> survey;

  /** A job at one moment. Its error is empty if it has none. */
  private record Status(
      long id,
      String kind,
      String subject,
      String state,
      double progress,
      long bytes,
      String error) {
    static Status of(Job job) {
      // The state is read first, so that a job which has ended shows its last figures.
      String state = job.state().name();
      return new Status(
          job.id(),
          job.kind().name(),
          job.subject(),
          state,
          job.progress(),
          job.bytes(),
          Objects.requireNonNullElse(job.error(), ""));
    }

    void writeTo(BinaryWriter out) {
      out.writeVarLong(id).writeString(kind).writeString(subject).writeString(state);
      out.writeLong(Double.doubleToLongBits(progress)).writeLong(bytes).writeString(error);
    }

    static Status readFrom(BinaryReader in) {
      return new Status(
          in.readVarLong(),
          in.readString(),
          in.readString(),
          in.readString(),
          Double.longBitsToDouble(in.readLong()),
          in.readLong(),
          in.readString());
    }
  }

  JobsView(Environment environment, Cluster cluster, Messaging messaging, Repair repair) {
    this.survey = new Survey<>(environment, cluster, messaging, LIST, Duration.ofSeconds(2));
    messaging.handle(
        LIST,
        (nothing, exchange) -> exchange.reply(repair.jobs().stream().map(Status::of).toList()));
  }

  SystemTable table() {
    return SystemTable.define(
            SystemTables.VIEWS, "jobs", "The running and recent long work of each node")
        .key("host_id uuid", "id bigint")
        .columns("address text", "kind text", "subject text", "state text")
        .columns("progress double", "bytes bigint", "error text")
        .rowsLater(this::fill);
  }

  private void fill(Execution execution, RowList rows, Runnable done) {
    survey.askAll(
        execution.client().loop(),
        Codec.Nothing.NOTHING,
        execution.then(
            answers -> {
              answers.forEach(
                  answer ->
                      add(
                          rows,
                          answer.member(),
                          Objects.requireNonNullElse(answer.reply(), List.of())));
              done.run();
            }));
  }

  private static void add(RowList rows, Member member, List<Status> jobs) {
    for (Status job : jobs) {
      rows.add(member.hostId(), job.id())
          .set("address", member)
          .set("kind", job.kind())
          .set("subject", job.subject())
          .set("state", job.state())
          .set("progress", job.progress())
          .set("bytes", job.bytes())
          .set("error", job.error().isEmpty() ? null : job.error());
    }
  }
}
