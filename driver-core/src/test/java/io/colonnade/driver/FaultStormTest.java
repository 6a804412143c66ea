package io.colonnade.driver;

import static io.colonnade.driver.Lab.INSERT;
import static io.colonnade.driver.Lab.SELECT;
import static io.colonnade.driver.Lab.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.driver.internal.lane.Engine;
import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorDetail;
import io.colonnade.protocol.message.Opcode;
import io.colonnade.servers.proxy.Fault;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.util.ResourceLeakDetector;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Thousands of requests meet every kind of fault at once, under Netty's paranoid leak detector. */
class FaultStormTest {
  private static final int KEYS = 50;
  private static final int REQUESTS = 2_000;
  private static final int STREAMS = 16;
  private static final List<Fault> ANSWERED =
      List.of(
          Fault.delayReply(Duration.ofMillis(5)),
          Fault.delayReply(Duration.ofMillis(60)),
          Fault.refuse(CqlException.overloaded("forged")),
          Fault.refuse(CqlException.invalid("forged")),
          Fault.failAfterRunning(
              new CqlException(
                  new ErrorDetail.ReadTimeout(Consistency.ONE, 0, 1, false), "forged")),
          Fault.rewriteReply(reply -> reply.with(Opcode.RESULT, new byte[3])));
  private static final List<Fault> UNANSWERED =
      List.of(
          Fault.dropRequest(), Fault.dropReply(), Fault.cutBeforeRequest(), Fault.cutBeforeReply());

  @RegisterExtension final Lab lab = new Lab();
  @AutoClose private final Logs leaks = new Logs(ResourceLeakDetector.class.getName());
  private final ResourceLeakDetector.Level usualLevel = ResourceLeakDetector.getLevel();
  private final List<Integer> keys = Stream.generate(Lab::newKey).limit(KEYS).toList();

  @BeforeEach
  void watchEveryBuffer() {
    Lab.direct()
        .executeAll(
            keys.stream()
                .map(key -> Statement.of(INSERT, key, "of " + key).with(ConsistencyLevel.ALL)))
        .orThrow();
    ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.PARANOID);
  }

  @AfterEach
  void stopWatching() {
    ResourceLeakDetector.setLevel(usualLevel);
  }

  @ParameterizedTest
  @CsvSource({"1, 5, false", "2, 4, true"})
  void everyCallerGetsItsOwnAnswerOrAFailureAndNoBufferLeaks(long seed, int version, boolean lz4) {
    Session session =
        lab.session(
            builder ->
                builder
                    .protocolVersion(version)
                    .lz4(lz4)
                    .eventLoops(2)
                    .maxRequestsPerConnection(STREAMS)
                    .speculateAfter(Duration.ofMillis(20)));

    storm(session, seed, Stream.concat(ANSWERED.stream(), UNANSWERED.stream()).toList());
    session.close();

    // A buffer leaked on purpose shows that the collector has run, and that the detector works.
    PooledByteBufAllocator.DEFAULT.buffer(1).touch("leaked on purpose " + seed);
    eventually(
        () -> {
          System.gc();
          PooledByteBufAllocator.DEFAULT.buffer(1).release();
          return !leaks.lines.isEmpty();
        });
    assertThat(leaks.lines).allMatch(line -> line.contains("leaked on purpose"));
  }

  @Test
  void noStreamIdAndNoRoomInTheSessionIsLost() {
    Session session =
        lab.session(
            builder ->
                builder
                    .routingPolicy(Lab.onlyTheFirstNode())
                    .eventLoops(1)
                    .maxRequestsPerConnection(STREAMS)
                    .maxRequests(STREAMS));

    storm(session, 3, ANSWERED);

    lab.proxy.reset();
    CompletableFuture<Void> release = new CompletableFuture<>();
    lab.proxy.always(seen -> seen.runs(SELECT), Fault.holdReply(release));
    Engine engine = Engine.of(session);
    CompletableFuture<?> full =
        CompletableFuture.runAsync(
            () ->
                engine
                    .bulk(
                        keys.subList(0, STREAMS).iterator(),
                        STREAMS,
                        key -> session.executeAsync(SELECT, key))
                    .orThrow());
    eventually(() -> lab.runsOf(SELECT).size() >= STREAMS);
    release.complete(null);
    full.join();
  }

  private void storm(Session session, long seed, List<Fault> faults) {
    Random faultDice = new Random(seed);
    lab.proxy.addRule(
        seen ->
            seen.runs(SELECT) && faultDice.nextInt(10) == 0
                ? faults.get(faultDice.nextInt(faults.size()))
                : null);
    Random dice = new Random(seed);
    List<Session> views =
        Stream.of(30, 1_000, 1_000)
            .map(
                millis ->
                    session.with(
                        ConsistencyLevel.ONE, RequestTimeout.of(Duration.ofMillis(millis))))
            .toList();
    Iterator<Integer> wanted = dice.ints(REQUESTS, 0, KEYS).mapToObj(keys::get).toList().iterator();

    BulkResult<Integer> result =
        Engine.of(session)
            .bulk(
                wanted,
                64,
                key -> {
                  CompletableFuture<Result> read =
                      views.get(dice.nextInt(views.size())).executeAsync(SELECT, key);
                  if (dice.nextInt(20) == 0) {
                    read.cancel(false);
                  }
                  return read.thenAccept(
                      answer ->
                          assertThat(answer.first().orElseThrow().getString(0))
                              .isEqualTo("of " + key));
                });

    assertThat(result.succeeded()).isPositive();
    assertThat(result.failures())
        .isNotEmpty()
        .extracting(BulkResult.Failure::cause)
        .allMatch(
            cause ->
                cause instanceof CancellationException
                    || (cause instanceof ColonnadeException && cause.getCause() == null));
  }
}
