package io.colonnade.driver;

import static io.colonnade.driver.Lab.INSERT;
import static io.colonnade.driver.Lab.SELECT;
import static io.colonnade.driver.Lab.eventually;
import static io.colonnade.driver.Lab.failureOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.bytes.WireWriter;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorCode;
import io.colonnade.protocol.frame.Frames;
import io.colonnade.protocol.message.Opcode;
import io.colonnade.protocol.message.Request;
import io.colonnade.protocol.message.Response;
import io.colonnade.servers.proxy.Fault;
import io.colonnade.servers.proxy.Frame;
import io.colonnade.servers.proxy.Seen;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ConnectionTest {
  private static final RequestTimeout SHORT = RequestTimeout.of(Duration.ofMillis(100));

  @RegisterExtension final Lab lab = new Lab();

  private Session oneConnection(int streams) {
    return lab.session(
        builder ->
            builder
                .routingPolicy(Lab.onlyTheFirstNode())
                .eventLoops(1)
                .maxRequestsPerConnection(streams));
  }

  private long connectionsUsed() {
    return lab.runsOf("lab.t").stream().map(Seen::connection).distinct().count();
  }

  private static String valueOf(Result result) {
    return result.first().orElseThrow().getString(0);
  }

  @Test
  void aLateReplyNeverReachesTheNextCaller() {
    int other = Lab.newKey();
    Session session = oneConnection(4);
    session.execute(INSERT, lab.key, "late");
    session.execute(INSERT, other, "mine");
    CompletableFuture<Void> releaseLate = new CompletableFuture<>();
    lab.proxy.once(seen -> seen.runs(SELECT), Fault.holdReply(releaseLate));
    assertThat(failureOf(() -> session.with(SHORT).execute(SELECT, lab.key)))
        .isInstanceOf(RequestTimeoutException.class);

    // The late reply is let go just ahead of the next caller's own.
    lab.proxy.once(
        seen -> seen.runs(SELECT),
        Fault.rewriteReply(
            reply -> {
              releaseLate.complete(null);
              return reply;
            }));
    assertThat(valueOf(session.execute(SELECT, other))).isEqualTo("mine");
    assertThat(connectionsUsed()).isEqualTo(1);
  }

  @Test
  void aConnectionWhoseIdsAreHeldForNothingIsReplaced() {
    Session session = oneConnection(4);
    lab.proxy.always(seen -> seen.runs(SELECT), Fault.dropRequest());
    int open = lab.proxy.openConnections();
    for (int i = 0; i < 4; i++) {
      failureOf(() -> session.with(SHORT).execute(SELECT, lab.key));
    }

    session.execute(INSERT, lab.key, "v");
    eventually(
        () -> {
          session.execute(INSERT, lab.key, "v");
          return connectionsUsed() == 2 && lab.proxy.openConnections() == open;
        });
  }

  static Stream<Fault> undecodableReplies() {
    return Stream.of(
        Fault.rewriteReply(
            reply ->
                reply.with(Opcode.RESULT, Arrays.copyOf(reply.body(), reply.body().length - 1))),
        Fault.rewriteReply(reply -> reply.with(Opcode.RESULT, new byte[] {0, 0, 0, 99})),
        Fault.rewriteReply(reply -> reply.with(Opcode.ERROR, new byte[] {0, 0})),
        Fault.rewriteReply(reply -> reply.with(0x7F, new byte[0])),
        Fault.rewriteReply(reply -> reply.with(new Response.Ready())));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("undecodableReplies")
  void aBodyThatCannotBeDecodedFailsItsOwnRequestAndNoOther(Fault garble) {
    Session session = oneConnection(2);
    session.execute(INSERT, lab.key, "v");
    CompletableFuture<Void> release = new CompletableFuture<>();
    lab.proxy.once(seen -> seen.runs(SELECT), Fault.holdReply(release));
    lab.proxy.once(seen -> seen.runs(SELECT), garble);
    CompletableFuture<Result> bystander = session.executeAsync(SELECT, lab.key);

    assertThat(failureOf(() -> session.execute(SELECT, lab.key)))
        .hasMessageContaining("could not be read");
    assertThat(valueOf(session.execute(SELECT, lab.key))).isEqualTo("v");
    release.complete(null);
    assertThat(valueOf(bystander.join())).isEqualTo("v");
    assertThat(connectionsUsed()).isEqualTo(1);
  }

  @Test
  void aCasTimeoutWithoutItsContentionCountIsStillATimeout() {
    Session session = oneConnection(2);
    byte[] body =
        new WireWriter()
            .writeInt(ErrorCode.WRITE_TIMEOUT.code())
            .writeString("forged")
            .writeConsistency(Consistency.SERIAL)
            .writeInt(0)
            .writeInt(2)
            .writeString("CAS")
            .toByteArray();
    lab.proxy.once(
        seen -> seen.runs("IF NOT EXISTS"),
        Fault.rewriteReply(reply -> reply.with(Opcode.ERROR, body)));

    assertThat(failureOf(() -> session.execute(INSERT + " IF NOT EXISTS", lab.key, "v")))
        .isInstanceOf(RequestTimeoutException.class);
    assertThat(valueOf(session.execute(SELECT, lab.key))).isEqualTo("v");
    assertThat(connectionsUsed()).isEqualTo(1);
  }

  @Test
  void anOversizedRequestIsNeverSentAndTheConnectionLives() {
    Session session =
        lab.session(
            builder ->
                builder.routingPolicy(Lab.onlyTheFirstNode()).eventLoops(1).maxRequestBytes(2_000));
    session.execute(INSERT, lab.key, "small");

    assertThat(failureOf(() -> session.execute(INSERT, lab.key, "x".repeat(2_000))))
        .hasMessageContaining("over the limit of 2000");
    assertThat(
            failureOf(
                () ->
                    session.execute(
                        "UPDATE lab.t SET l = ? WHERE k = ?",
                        Collections.nCopies(500, 1),
                        lab.key)))
        .hasMessageContaining("over the limit");
    assertThat(valueOf(session.execute(SELECT, lab.key))).isEqualTo("small");
    assertThat(lab.runsOf("lab.t")).hasSize(2);
    assertThat(connectionsUsed()).isEqualTo(1);
  }

  @Test
  void heartbeatsFindHalfOpenConnections() {
    Session session = lab.session(builder -> builder.heartbeatInterval(Duration.ofMillis(400)));
    eventually(() -> !lab.proxy.seen(seen -> seen.request() instanceof Request.Options).isEmpty());

    lab.proxy.silenceAll();
    assertThat(session.execute(INSERT, lab.key, "v").info().attempts()).isGreaterThan(1);
  }

  @Test
  void aRequestDoesNotWaitOutTheBackoffWhenEveryConnectionIsCut() {
    Session session = lab.session();
    lab.proxy.cutAll();

    session.execute(INSERT, lab.key, "v");
    eventually(() -> session.ring().nodes().stream().allMatch(session.ring()::isConnected));
  }

  @Test
  void withNoNodeLeftTheFailureSaysWhyEachWasSkipped() {
    Session session = lab.session();
    lab.proxy.close();
    eventually(() -> session.ring().nodes().stream().noneMatch(session.ring()::isConnected));

    ColonnadeException failure = failureOf(() -> session.execute(INSERT, lab.key, "v"));
    assertThat(failure).isInstanceOf(UnavailableException.class);
    assertThat(failure.mayHaveBeenApplied()).isFalse();
    assertThat(failure.nodeFailures())
        .hasSize(3)
        .allMatch(node -> node.reason().startsWith("skipped, down for"));
  }

  @Test
  void stepsDownToVersionFourForANodeThatLacksFive() {
    lab.proxy.always(
        seen -> seen.request() instanceof Request.Startup,
        passage ->
            (passage.request().version() == ProtocolVersion.V5
                    ? Fault.refuse(CqlException.protocol("Beta version of the protocol used"))
                    : Fault.none())
                .apply(passage));
    Session session = lab.session();

    session.execute(INSERT, lab.key, "v");
    assertThat(valueOf(session.execute(SELECT, lab.key))).isEqualTo("v");
    assertThat(lab.runsOf(SELECT))
        .allMatch(seen -> ((Request.Execute) seen.request()).resultMetadataId() == null);
  }

  @Test
  void warningsReachTheResult() {
    Session session = lab.session();
    lab.proxy.once(
        seen -> seen.runs(INSERT),
        Fault.rewriteReply(
            reply -> {
              WireWriter body =
                  new WireWriter().writeStringList(List.of("careful")).writeRaw(reply.body());
              return new Frame(
                  reply.version(),
                  Frames.FLAG_WARNINGS,
                  reply.stream(),
                  reply.opcode(),
                  body.toByteArray());
            }));

    assertThat(session.execute(INSERT, lab.key, "v").info().warnings()).containsExactly("careful");
  }
}
