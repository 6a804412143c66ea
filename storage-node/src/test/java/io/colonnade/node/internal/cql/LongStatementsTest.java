package io.colonnade.node.internal.cql;

import static io.colonnade.protocol.Consistency.ONE;
import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.node.internal.cql.statement.Access;
import io.colonnade.node.internal.cql.statement.ClientState;
import io.colonnade.node.internal.cql.statement.Execution;
import io.colonnade.node.internal.cql.statement.Reply;
import io.colonnade.node.internal.cql.statement.Statement;
import io.colonnade.node.internal.schema.KeyspaceChange;
import io.colonnade.node.internal.schema.Schema;
import io.colonnade.node.sim.SimProcess;
import io.colonnade.node.sim.Simulator;
import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.message.QueryOptions;
import io.colonnade.protocol.message.Request;
import io.colonnade.protocol.message.Result;
import io.colonnade.protocol.ring.ReplicationStrategy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Long text is planned away from the loop, while the connection and the schema move on. */
class LongStatementsTest {
  private static final String SHORT = "TRUNCATE t";
  private static final String LONG = SHORT + " ".repeat(20_000);

  private final Simulator simulator = new Simulator(1);
  private final SimProcess process = new SimProcess(simulator, 1);
  private final ClientState client =
      new ClientState(process.loops().get(0), ProtocolVersion.V5, null, null);
  private final List<Plan> plans = new ArrayList<>();
  private final List<Object> answers = new ArrayList<>();
  private Schema schema = Schema.EMPTY;
  private final QueryProcessor processor =
      new QueryProcessor(process, () -> schema, null, (text, keyspace) -> plan(keyspace), null);

  /** Holds for one schema only, and answers with what it was planned against. */
  private record Plan(String keyspace, Schema planned) implements Statement {
    @Override
    public boolean isCurrent(Schema now) {
      return now == planned;
    }

    @Override
    public void authorize(Access access) {}

    @Override
    public void execute(Execution execution) {
      execution.onSuccess(new Result.SetKeyspace(keyspace + "@" + planned.epoch()));
    }
  }

  @Test
  void aShortStatementOvertakesALongOneWhichKeepsItsKeyspace() {
    client.use("first");
    send(query(LONG));
    client.use("second");
    send(query(SHORT));
    assertThat(plans).hasSize(1);

    simulator.await("both answers", () -> answers.size() == 2);

    assertThat(answers)
        .containsExactly(new Result.SetKeyspace("second@0"), new Result.SetKeyspace("first@0"));
  }

  @Test
  void preparesAndBatchesLeaveTheLoopTooAndTheirErrorsComeBack() {
    Request.Batch.Entry member = new Request.Batch.Entry(SHORT, null, new byte[0][]);
    send(new Request.Prepare(LONG + "'", null));
    send(
        new Request.Batch(
            Request.Batch.Type.LOGGED, Collections.nCopies(2_000, member), QueryOptions.of(ONE)));
    assertThat(answers).isEmpty();

    simulator.await("both answers", () -> answers.size() == 2);

    assertThat((CqlException) answers.get(0)).hasMessageStartingWith("Line 1, column 20011");
    assertThat((CqlException) answers.get(1)).hasMessageStartingWith("A batch can hold only");
  }

  @Test
  void aPlanThatWentStaleOnTheWayIsMadeAgain() {
    client.use("first");
    send(query(LONG));
    simulator.await("the plan", () -> plans.size() == 1);

    ReplicationStrategy oneCopy = new ReplicationStrategy.Simple(1);
    schema = schema.apply(new KeyspaceChange.Create("first", false, oneCopy, true, null), 1);
    simulator.await("the answer", () -> !answers.isEmpty());

    assertThat(answers).containsExactly(new Result.SetKeyspace("first@1"));
  }

  private Statement plan(String keyspace) {
    Plan plan = new Plan(keyspace, schema);
    plans.add(plan);
    return plan;
  }

  private static Request query(String cql) {
    return new Request.Query(cql, QueryOptions.of(ONE));
  }

  private void send(Request request) {
    processor.process(
        request,
        client,
        new Reply() {
          @Override
          public void onSuccess(Result result) {
            answers.add(result);
          }

          @Override
          public void onFailure(CqlException error) {
            answers.add(error);
          }

          @Override
          public void warn(String warning) {
            answers.add(warning);
          }
        });
  }
}
