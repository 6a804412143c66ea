package io.colonnade.node.internal.coordinator.read;

import static java.util.Objects.requireNonNull;

import io.colonnade.node.internal.coordinator.round.Defeat;
import io.colonnade.node.internal.coordinator.round.Dispatcher;
import io.colonnade.node.internal.coordinator.round.Operation;
import io.colonnade.node.internal.coordinator.round.Plan;
import io.colonnade.node.internal.coordinator.round.Planner.Stretch;
import io.colonnade.node.internal.coordinator.round.Round;
import io.colonnade.node.internal.data.ColumnFilter;
import io.colonnade.node.internal.data.Findings;
import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.PartitionKey;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.data.TokenRange;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.node.internal.messaging.Failure;
import io.colonnade.node.internal.replica.Replica.Endpoints;
import io.colonnade.node.internal.replica.Requests.Read;
import io.colonnade.node.internal.replica.Requests.Write;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.Consistency;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads what a quorum of replicas hold, as far as one request takes it. One replica sends its data
 * and the others digests. If those differ, all send their data, and the merge is written back until
 * a quorum holds it. Only then is it returned, so no later quorum read can show less.
 */
public final class Fetch extends Operation<Fetch.Result> {
  /** Replicas that disagree may waste their limits on rows that the merge deletes. */
  private static final int MIN_ROWS_TO_MERGE = 128;

  /**
   * What was found.
   *
   * @param lastToken for a token range, how far the replicas that were asked hold it
   * @param hasOthers whether there is more than one live replica
   */
  public record Result(Findings findings, long lastToken, boolean hasOthers) {}

  private final Runnable onRepair;
  private final Endpoints endpoints;
  private final Table table;
  private final ReadCommand command;
  private final Consistency level;
  private final boolean mendsAll;
  private long lastToken;

  private Fetch(
      Dispatcher dispatcher,
      Runnable onRepair,
      Table table,
      ReadCommand command,
      Consistency level,
      boolean mendsAll,
      Callback<Result> callback) {
    super(dispatcher, callback);
    this.onRepair = onRepair;
    this.table = table;
    this.command = command;
    this.level = level;
    this.mendsAll = mendsAll;
    endpoints = dispatcher.replica().endpoints();
  }

  public static void atLevel(
      Dispatcher dispatcher,
      Runnable onRepair,
      Table table,
      ReadCommand command,
      Consistency level,
      Callback<Result> callback) {
    new Fetch(dispatcher, onRepair, table, command, level, false, callback).start();
  }

  /** Reads from every live replica of a partition, and mends them all. */
  static void mendAll(
      Dispatcher dispatcher,
      Runnable onRepair,
      Table table,
      ReadCommand command,
      Callback<Result> callback) {
    new Fetch(dispatcher, onRepair, table, command, Consistency.ALL, true, callback).start();
  }

  /** The command for findings that will be merged: merging needs whole rows and one cut-off. */
  public static ReadCommand forMerging(ReadCommand command) {
    return command
        .withColumns(ColumnFilter.ALL)
        .withLimits(Math.max(command.limit(), MIN_ROWS_TO_MERGE), ReadCommand.NO_LIMIT);
  }

  @Override
  protected void attempt() {
    Plan plan;
    ReadCommand part = command;
    if (command.scope() instanceof TokenRange tokens) {
      Stretch stretch = dispatcher.planner().plan(table, tokens, level);
      plan = stretch.plan();
      part = command.withScope(stretch.tokens());
      lastToken = stretch.tokens().last();
    } else {
      plan = dispatcher.planner().plan(table, ((PartitionKey) command.scope()).token(), level);
    }
    if (mendsAll) {
      new Gather(plan.needingAllOf(plan.alive()).requireAvailable(), part).start(plan.alive());
    } else {
      long chosen = dispatcher.complete(plan.requireAvailable(), 0, plan.alive());
      new Compare(plan, part, chosen).start(chosen);
    }
  }

  private void finish(Findings findings, Plan plan) {
    succeed(new Result(findings, lastToken, Long.bitCount(plan.alive()) > 1));
  }

  private abstract class Step<R> extends Round<R> {
    Step(Plan plan) {
      super(Fetch.this, plan);
    }

    @Override
    protected final void onDefeat(Defeat defeat) {
      fail(defeat.asReadError());
    }
  }

  /** Takes findings or a digest from each. A stand-in sends findings, in case those are missing. */
  private final class Compare extends Step<Object> {
    private final Read read;
    private final long digestSenders;
    private @Nullable Findings findings;
    private @Nullable Long digest;
    private boolean differ;

    Compare(Plan plan, ReadCommand part, long chosen) {
      super(plan);
      read = new Read(plan.table().storageId(), part);
      digestSenders = Long.bitCount(chosen) == 1 ? 0 : chosen & ~dispatcher.best(plan, chosen);
    }

    @Override
    protected void ask(long replica) {
      if ((replica & digestSenders) != 0) {
        send(replica, endpoints.digest(), read);
      } else {
        send(replica, endpoints.read(), read);
      }
    }

    @Override
    protected @Nullable Failure onAnswer(long replica, Object reply) {
      if (reply instanceof Findings first && findings == null) {
        findings = first;
      } else {
        Long other = reply instanceof Findings more ? (Long) more.digest() : (Long) reply;
        differ |= digest != null && !digest.equals(other);
        digest = other;
      }
      return null;
    }

    @Override
    protected void onQuorum() {
      if (findings != null && !differ && (digest == null || digest == findings.digest())) {
        finish(findings, plan);
      } else {
        new Gather(plan, read.command()).start(answered());
      }
    }
  }

  /** Takes findings from each, and merges them. */
  private final class Gather extends Step<Findings> {
    private final Read read;
    private final @Nullable Findings[] versions;

    Gather(Plan plan, ReadCommand part) {
      super(plan);
      read = new Read(plan.table().storageId(), forMerging(part));
      versions = new Findings[plan.members().size()];
    }

    @Override
    protected void ask(long replica) {
      send(replica, endpoints.read(), read);
    }

    @Override
    protected @Nullable Failure onAnswer(long replica, Findings reply) {
      versions[Long.numberOfTrailingZeros(replica)] = reply;
      return null;
    }

    @Override
    protected void onQuorum() {
      Findings merged = null;
      for (Findings version : versions) {
        if (version != null) {
          merged = merged == null ? version : merged.merge(version, command.reversed());
        }
      }
      new Mend(plan, requireNonNull(merged), Arrays.asList(versions)).begin(answered());
    }
  }

  /** Sends each replica what it lacks. A stand-in, whose version is unknown, gets everything. */
  private final class Mend extends Step<Nothing> {
    private final Findings merged;
    private final List<@Nullable Findings> versions;

    Mend(Plan plan, Findings merged, List<@Nullable Findings> versions) {
      super(plan);
      this.merged = merged;
      this.versions = versions;
    }

    void begin(long readFrom) {
      long stale = 0;
      for (long rest = readFrom; rest != 0; rest &= rest - 1) {
        stale |= missingAt(rest).isEmpty() ? 0 : Long.lowestOneBit(rest);
      }
      if (stale != 0) {
        onRepair.run();
      }
      credit(readFrom & ~stale);
      start(stale);
    }

    @Override
    protected void ask(long replica) {
      send(replica, endpoints.write(), new Write(plan.table().storageId(), missingAt(replica)));
    }

    @Override
    protected void onQuorum() {
      finish(merged, plan);
    }

    private List<Partition> missingAt(long replica) {
      Findings version = versions.get(Long.numberOfTrailingZeros(replica));
      return merged.missingFrom(version == null ? Findings.NONE : version);
    }
  }
}
