package io.colonnade.driver;

import static io.colonnade.driver.Lab.failureOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.driver.internal.lane.Engine;
import io.colonnade.driver.internal.lane.RowPage;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.servers.proxy.Fault;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class EngineTest {
  private static final String WHO = "SELECT host_id AS who FROM system.local";

  @RegisterExtension final Lab lab = new Lab();

  private final Session session = lab.session();
  private final Engine engine = Engine.of(session);

  private RowPage ask(NodeInfo node) {
    return engine.block(() -> engine.sendTo(node, WHO, session.options()));
  }

  @Test
  void sendToReachesTheNodeThatIsNamed() {
    assertThat(session.ring().nodes())
        .hasSize(3)
        .allSatisfy(node -> assertThat(ask(node).row(0).getUuid(0)).isEqualTo(node.hostId()));
  }

  @Test
  void sendToNeverFailsOver() {
    lab.proxy.once(seen -> seen.runs(WHO), Fault.refuse(CqlException.overloaded("forged")));

    assertThat(failureOf(() -> ask(session.ring().nodes().get(1))))
        .isInstanceOf(OverloadedException.class);
    assertThat(lab.runsOf(WHO)).hasSize(1);
  }

  @Test
  void aDelayEndsInItsTimeOrFailsWhenTheSessionCloses() {
    CompletableFuture<Void> distant = engine.delay(TimeUnit.DAYS.toNanos(1));
    engine.block(() -> engine.delay(TimeUnit.MILLISECONDS.toNanos(1)));
    assertThat(distant).isNotDone();

    session.close();
    assertThat(failureOf(() -> engine.block(() -> distant))).hasMessage("The session is closed.");
    assertThat(engine.delay(1)).isCompletedExceptionally();
  }
}
