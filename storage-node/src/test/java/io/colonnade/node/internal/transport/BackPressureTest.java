package io.colonnade.node.internal.transport;

import static io.colonnade.node.internal.transport.RawClient.query;
import static io.colonnade.node.internal.transport.ScriptedServer.SMALL;
import static io.colonnade.node.internal.transport.ScriptedServer.until;
import static io.colonnade.protocol.ProtocolVersion.V4;
import static io.colonnade.protocol.ProtocolVersion.V5;
import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.node.internal.auth.NodeSecurity;
import io.colonnade.node.internal.transport.RawClient.Answer;
import io.colonnade.protocol.error.ErrorCode;
import io.colonnade.protocol.message.Request;
import io.colonnade.protocol.message.Response;
import io.colonnade.protocol.message.Result;
import io.colonnade.protocol.message.Rows;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class BackPressureTest {
  private static final Request LARGE_HELD = query("hold " + "x".repeat(1_000_000));

  @AutoClose private ScriptedServer node;

  @Test
  void aFastClientIsSlowedAndNeverRefused() throws Exception {
    node = new ScriptedServer(NodeSecurity.NONE, SMALL);
    RawClient client = node.started(V5);
    CompletableFuture<Void> sent =
        CompletableFuture.runAsync(
            () -> {
              for (int stream = 0; stream < 40; stream++) {
                client.send(stream, LARGE_HELD);
              }
            });

    for (int stream = 0; stream < 40; stream++) {
      int ahead = Math.min(3, 40 - stream);
      until(() -> node.held.size() >= ahead);
      assertThat(node.server.memoryUsed()).isLessThan(SMALL.memoryBytes() / 2);
      node.answer(Result.Done.INSTANCE);
      assertThat(client.receive().response()).isEqualTo(Result.Done.INSTANCE);
    }
    sent.join();
  }

  @Test
  void aLargeResultLeavesWhileTheLoopIsStillBusy() throws IOException {
    node = new ScriptedServer(NodeSecurity.NONE, SMALL);
    RawClient client = node.started(V5);

    try {
      assertThat(client.call(query("stall 33000")).response()).isInstanceOf(Rows.class);
    } finally {
      node.unstalled.release();
    }
  }

  @Test
  void statementsPastTheRunningLimitWaitTheirTurn() throws Exception {
    node = new ScriptedServer(NodeSecurity.NONE, SMALL);
    RawClient client = node.started(V4);
    for (int stream = 0; stream < 100; stream++) {
      client.send(stream, query("hold"));
    }

    for (int stream = 0; stream < 100; stream++) {
      assertThat(node.held).hasSizeLessThanOrEqualTo(SMALL.running());
      node.answer(Result.Done.INSTANCE);
      assertThat(client.receive().stream()).isEqualTo(stream);
    }
  }

  @Test
  void whenMemoryRunsOutLargeRequestsAreOverloadedAndSmallOnesPass() throws Exception {
    node = new ScriptedServer(NodeSecurity.NONE, SMALL);
    for (int i = 0; i < 6; i++) {
      node.started(V5).send(0, LARGE_HELD);
    }
    until(() -> node.held.size() == 6);
    RawClient late = node.started(V5);

    assertThat(late.call(LARGE_HELD).error().code()).isEqualTo(ErrorCode.OVERLOADED);
    assertThat(late.call(query("rows 1")).response()).isInstanceOf(Rows.class);

    node.answer(Result.Done.INSTANCE);
    until(() -> node.server.memoryUsed() < 5_100_000);
    assertThat(late.call(query("rows 1 " + "x".repeat(1_000_000))).response())
        .isInstanceOf(Rows.class);
  }

  @Test
  void aSmallNodeKeepsToItsMemoryAndNamesTheLongestRequestThatFits() throws IOException {
    node = new ScriptedServer(NodeSecurity.NONE, Limits.withMemory(9_000_000));
    RawClient client = node.started(V5);

    assertThat(client.call(query("rows 1 " + "x".repeat(2_999_000))).response())
        .isInstanceOf(Rows.class);
    assertThat(client.call(query("rows 1 " + "x".repeat(3_000_000))).error())
        .hasMessageContaining("limit of 3000000 bytes");
  }

  @Test
  void aCompressedFloodOfTinyStatementsLeavesMemoryForOthers() throws IOException {
    node = new ScriptedServer(NodeSecurity.NONE, SMALL);
    RawClient flooder = node.connect(V5);
    flooder.start(true);

    flooder.sendCopies(5000, 1, query("hold"));

    assertThat(flooder.receive().error().code()).isEqualTo(ErrorCode.OVERLOADED);
    assertThat(node.started(V5).call(query("rows 1 " + "x".repeat(1_000_000))).response())
        .isInstanceOf(Rows.class);
  }

  @Test
  void aClientThatDoesNotReadIsNotServedUntilItDoes() throws IOException {
    node = new ScriptedServer(NodeSecurity.NONE, SMALL);
    RawClient client = node.started(V5);
    for (int stream = 0; stream < 100; stream++) {
      client.send(stream, query("rows 1000000"));
    }
    until(() -> node.server.memoryUsed() > 500_000);

    assertThat(node.started(V5).call(query("rows 1000000")).response()).isInstanceOf(Rows.class);
    assertThat(node.started).hasValueLessThan(50);
    for (int stream = 0; stream < 100; stream++) {
      assertThat(client.receive().response()).isInstanceOf(Rows.class);
    }
  }

  @Test
  void pagesAlreadyUnderWayAreShedOnceTooManyLieUnread() throws Exception {
    node =
        new ScriptedServer(NodeSecurity.NONE, new Limits(1 << 20, 8 << 20, 8, 64, SMALL.stall()));
    RawClient client = node.started(V4);
    for (int stream = 0; stream < 64; stream++) {
      client.send(stream, query("hold"));
    }
    until(() -> node.held.size() == 64);

    for (int stream = 0; stream < 64; stream++) {
      node.answer(ScriptedServer.rows(1_000_000));
    }
    until(() -> node.server.stats().errors(ErrorCode.OVERLOADED) > 30);

    assertThat(node.server.memoryUsed()).isLessThan(SMALL.memoryBytes());
    assertThat(client.receive().response()).isInstanceOf(Rows.class);
  }

  @Test
  void stalledClientsAreCutOffAndIdleOnesAreNot() throws IOException {
    node =
        new ScriptedServer(
            NodeSecurity.NONE, new Limits(1 << 20, 8 << 20, 8, 4, Duration.ofSeconds(2)));
    RawClient idle = node.started(V5);
    RawClient silent = node.connect(V5);
    RawClient midFrame = node.started(V4);
    midFrame.sendRaw("04 00 0001 07 000fffff 00");
    RawClient deaf = node.started(V4);
    for (int stream = 0; stream < 50; stream++) {
      deaf.send(stream, query("rows 1000000"));
    }

    silent.awaitClosed();
    midFrame.awaitClosed();
    until(() -> node.server.connectionCount() == 1 && node.server.memoryUsed() == 0);

    assertThat(idle.call(query("rows 1")).response()).isInstanceOf(Rows.class);
  }

  @Test
  void connectionsPastTheLimitAreClosed() throws IOException {
    node = new ScriptedServer(NodeSecurity.NONE, SMALL);
    for (int i = 0; i < SMALL.connections(); i++) {
      node.started(V4);
    }

    node.connect(V4).awaitClosed();
  }

  @Test
  void stoppingAnswersWhatWasTakenAndTurnsAwayTheRest() throws Exception {
    node = new ScriptedServer(NodeSecurity.NONE, SMALL);
    RawClient busy = node.started(V5);
    RawClient idle = node.started(V5);
    busy.send(5, query("hold"));
    until(() -> node.held.size() == 1);

    CompletableFuture<Void> drained = CompletableFuture.runAsync(node.server::drain);
    idle.awaitClosed();
    until(() -> busy.call(query("rows 1")).response() instanceof Response.Failure);

    assertThat(busy.call(query("hold")).error().code()).isEqualTo(ErrorCode.IS_BOOTSTRAPPING);
    assertThat(drained).isNotDone();
    node.answer(ScriptedServer.rows(5_000_000));
    assertThat(busy.receive()).extracting(Answer::stream).isEqualTo(5);
    busy.awaitClosed();
    drained.join();
    assertThat(node.server.isServing()).isFalse();
  }
}
