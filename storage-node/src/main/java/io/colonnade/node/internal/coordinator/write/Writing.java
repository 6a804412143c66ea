package io.colonnade.node.internal.coordinator.write;

import static io.colonnade.node.internal.env.Codec.Nothing.NOTHING;

import io.colonnade.node.internal.coordinator.round.Defeat;
import io.colonnade.node.internal.coordinator.round.Dispatcher;
import io.colonnade.node.internal.coordinator.round.Operation;
import io.colonnade.node.internal.coordinator.round.Plan;
import io.colonnade.node.internal.data.Mutation;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Codec.Nothing;
import io.colonnade.node.internal.replica.Requests.Write;
import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.WriteType;
import java.util.List;

/** The write of one mutation at a consistency level. */
public final class Writing extends Operation<Nothing> {
  /**
   * How to write.
   *
   * @param type what errors call the write
   * @param begunEpoch when the request that it serves was first coordinated
   */
  public record Terms(Consistency level, WriteType type, long begunEpoch) {}

  private final Hints hints;
  private final Mutation mutation;
  private final Terms terms;
  private int attempts;
  private boolean refused;

  public Writing(
      Dispatcher dispatcher,
      Hints hints,
      Mutation mutation,
      Terms terms,
      Callback<Nothing> callback) {
    super(dispatcher, terms.begunEpoch, callback);
    this.hints = hints;
    this.mutation = mutation;
    this.terms = terms;
  }

  /** Plans the write, and throws Unavailable if it cannot succeed. */
  public static Plan plan(
      Dispatcher dispatcher, Hints hints, Mutation mutation, Consistency level) {
    Plan plan = dispatcher.planner().plan(mutation.table(), mutation.update().key().token(), level);
    return WriteRound.hintSuffices(plan, hints) ? plan : plan.requireAvailable();
  }

  @Override
  protected void attempt() {
    Plan plan = plan(dispatcher, hints, mutation, terms.level);
    attempts++;
    new Replicate(plan).start(plan.alive());
  }

  @Override
  protected CqlException explain(CqlException error) {
    return attempts == 0 || refused ? error : Outcomes.inDoubt(error, terms.level, terms.type);
  }

  private final class Replicate extends WriteRound {
    private final Write write;

    Replicate(Plan plan) {
      super(Writing.this, plan, hints, mutation.update());
      write = new Write(plan.table().storageId(), List.of(mutation.update()));
    }

    @Override
    protected void ask(long replica) {
      send(replica, dispatcher.replica().endpoints().write(), write);
    }

    @Override
    protected void onQuorum() {
      succeed(NOTHING);
    }

    @Override
    protected void onDefeat(Defeat defeat) {
      refused = attempts == 1 && defeat.isRefusal();
      if (refused) {
        fail(defeat.asOverload("Write to"));
      } else if (!hintSuffices(plan, hints)) {
        fail(defeat.asWriteError(terms.type));
      }
    }

    @Override
    protected boolean wasRefused() {
      return refused;
    }

    /** At ANY, a write that no replica took is decided here. */
    @Override
    protected void onHinted(boolean stored) {
      if (isFinished()) {
        return;
      }
      if (stored || answered() != 0) {
        succeed(NOTHING);
      } else {
        fail(defeat().asWriteError(terms.type));
      }
    }
  }
}
