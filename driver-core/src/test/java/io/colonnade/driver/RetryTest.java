package io.colonnade.driver;

import static io.colonnade.driver.Lab.INSERT;
import static io.colonnade.driver.Lab.SELECT;
import static io.colonnade.driver.Lab.eventually;
import static io.colonnade.driver.Lab.failureOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorDetail;
import io.colonnade.protocol.error.WriteType;
import io.colonnade.protocol.message.QueryOptions;
import io.colonnade.protocol.message.Request;
import io.colonnade.servers.proxy.Fault;
import io.colonnade.servers.proxy.Seen;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class RetryTest {
  private static final String COUNT = "UPDATE lab.counts SET n = n + 1 WHERE k = ?";

  @RegisterExtension final Lab lab = new Lab();

  private static CqlException writeTimeout() {
    return new CqlException(
        new ErrorDetail.WriteTimeout(Consistency.QUORUM, 1, 2, WriteType.SIMPLE, 0), "forged");
  }

  private static CqlException unavailable() {
    return new CqlException(new ErrorDetail.Unavailable(Consistency.QUORUM, 2, 1), "forged");
  }

  private long count() {
    return Lab.direct()
        .execute("SELECT n FROM lab.counts WHERE k = ?", lab.key)
        .first()
        .orElseThrow()
        .getLong(0);
  }

  @Test
  void anIdempotentWriteIsResentWithItsFirstTimestampAndLevel() {
    Session session = lab.session().with(ConsistencyLevel.ALL);
    lab.proxy.once(seen -> seen.runs(INSERT), Fault.cutBeforeReply());
    lab.proxy.once(seen -> seen.runs(INSERT), Fault.failAfterRunning(writeTimeout()));

    assertThat(session.execute(INSERT, lab.key, "v").info().attempts()).isEqualTo(3);
    assertThat(lab.runsOf(INSERT))
        .hasSize(3)
        .allMatch(seen -> seen.options().consistency() == Consistency.ALL);
    assertThat(lab.runsOf(INSERT).stream().map(seen -> seen.options().timestamp()).distinct())
        .hasSize(1)
        .doesNotContain(QueryOptions.NO_TIMESTAMP);
  }

  static Stream<Object[]> unsafeWritesAndUnknownOutcomes() {
    List<String> writes =
        List.of(
            COUNT,
            "UPDATE lab.t SET l = l + [1] WHERE k = ?",
            "INSERT INTO lab.t (k) VALUES (?) IF NOT EXISTS");
    List<Fault> faults =
        List.of(
            Fault.cutBeforeReply(),
            Fault.failAfterRunning(writeTimeout()),
            Fault.failAfterRunning(CqlException.overloaded("forged")));
    return writes.stream()
        .flatMap(write -> faults.stream().map(fault -> new Object[] {write, fault}));
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("unsafeWritesAndUnknownOutcomes")
  void noPolicyGetsAnUnsafeWriteResent(String write, Fault fault) {
    Session session =
        lab.session(builder -> builder.retryPolicy(failure -> RetryPolicy.Decision.NEXT_NODE));
    lab.prepareEverywhere(session, write);
    lab.proxy.once(seen -> seen.runs(write), fault);

    ColonnadeException failure = failureOf(() -> session.execute(write, lab.key));
    assertThat(failure.outcome()).isEqualTo(Outcome.MAY_HAVE_BEEN_APPLIED);
    assertThat(failure).hasMessageContaining("It may have been applied.");
    assertThat(lab.runsOf(write)).hasSize(1);
  }

  @Test
  void aCounterIsResentOnlyWhenItIsKnownNotToHaveBeenApplied() {
    Session session = lab.session();
    lab.proxy.once(seen -> seen.runs(COUNT), Fault.refuse(unavailable()));

    assertThat(session.execute(COUNT, lab.key).info().attempts()).isEqualTo(2);
    assertThat(count()).isEqualTo(1);
  }

  @Test
  void theCallerCanOverrideWhatWasWorkedOut() {
    Session session = lab.session();
    lab.proxy.once(seen -> seen.runs(COUNT), Fault.cutBeforeRequest());
    lab.proxy.once(seen -> seen.runs(INSERT), Fault.cutBeforeRequest());

    session.with(Idempotence.IDEMPOTENT).execute(COUNT, lab.key);
    assertThat(count()).isEqualTo(1);
    assertThat(
            failureOf(() -> session.with(Idempotence.NOT_IDEMPOTENT).execute(INSERT, lab.key, "v"))
                .mayHaveBeenApplied())
        .isTrue();
  }

  @Test
  void aFailureListsEachNodeAndSaysThatNothingWasAppliedAndShowsNoValue() {
    Session session = lab.session();
    lab.proxy.always(seen -> seen.runs(INSERT), Fault.refuse(unavailable()));

    ColonnadeException failure = failureOf(() -> session.execute(INSERT, lab.key, "hunter2"));
    assertThat(failure)
        .isInstanceOf(UnavailableException.class)
        .hasMessageContainingAll(
            "Write to lab.t at LOCAL_QUORUM", "needs 2 replicas, but only 1", "It was not applied.")
        .hasMessageNotContaining("hunter2");
    assertThat(failure.nodeFailures())
        .extracting(NodeFailure::address)
        .containsExactlyInAnyOrderElementsOf(
            session.ring().nodes().stream().map(NodeInfo::address).toList());
    assertThat(failure.getStackTrace())
        .anyMatch(frame -> frame.getClassName().equals(RetryTest.class.getName()));
  }

  @Test
  void aLaterRefusalDoesNotHideThatAnEarlierAttemptMayHaveBeenApplied() {
    Session session = lab.session();
    lab.proxy.once(seen -> seen.runs(INSERT), Fault.cutBeforeReply());
    lab.proxy.always(seen -> seen.runs(INSERT), Fault.refuse(unavailable()));

    assertThat(failureOf(() -> session.execute(INSERT, lab.key, "v")).mayHaveBeenApplied())
        .isTrue();
  }

  @Test
  void anUnloggedBatchOverSeveralPartitionsMayBeRefusedHalfway() {
    Session session = lab.session();
    lab.proxy.always(seen -> seen.runs(INSERT), Fault.refuse(unavailable()));
    Statement one = Statement.of(INSERT, lab.key, "a");

    assertThat(
            failureOf(() -> session.execute(Batch.of(Batch.Kind.UNLOGGED, List.of(one, one))))
                .mayHaveBeenApplied())
        .isFalse();
    assertThat(
            failureOf(
                    () ->
                        session.execute(
                            Batch.of(
                                Batch.Kind.UNLOGGED, List.of(one, Statement.of(INSERT, 0, "b")))))
                .mayHaveBeenApplied())
        .isTrue();
  }

  @Test
  void oneDeadlineCoversAllAttempts() {
    Session session =
        lab.session(builder -> builder.retryPolicy(failure -> RetryPolicy.Decision.SAME_NODE));
    lab.proxy.always(seen -> seen.runs(SELECT), Fault.refuse(unavailable()));

    ColonnadeException failure =
        failureOf(
            () -> session.with(RequestTimeout.of(Duration.ofMillis(500))).execute(SELECT, lab.key));
    assertThat(failure)
        .isInstanceOf(RequestTimeoutException.class)
        .hasMessageContaining("timed out after 500 ms");
    assertThat(failure.outcome()).isEqualTo(Outcome.NOT_APPLIED);
    assertThat(failure.nodeFailures()).hasSizeLessThan(30);
    assertThat(lab.runsOf(SELECT).stream().map(Seen::node).distinct()).hasSize(1);
  }

  @Test
  void aWriteThatIsNeverAnsweredTimesOutAsUnknown() {
    Session session = lab.session();
    lab.proxy.once(seen -> seen.runs(INSERT), Fault.dropReply());

    ColonnadeException failure =
        failureOf(
            () ->
                session
                    .with(RequestTimeout.of(Duration.ofMillis(200)))
                    .execute(INSERT, lab.key, "v"));
    assertThat(failure).isInstanceOf(RequestTimeoutException.class);
    assertThat(failure.mayHaveBeenApplied()).isTrue();
    assertThat(failure.nodeFailures()).extracting(NodeFailure::reason).containsExactly("timed out");
  }

  @Test
  void speculationAsksASecondNodeButNeverRepeatsAnUnsafeWrite() {
    Session session = lab.session(builder -> builder.speculateAfter(Duration.ofMillis(20)));
    lab.prepareEverywhere(session, COUNT);
    lab.proxy.once(seen -> seen.runs(SELECT), Fault.dropRequest());
    lab.proxy.once(seen -> seen.runs(COUNT), Fault.delayReply(Duration.ofMillis(150)));

    assertThat(session.execute(SELECT, lab.key).info().attempts()).isEqualTo(2);
    assertThat(lab.runsOf(SELECT).stream().map(Seen::node).distinct()).hasSize(2);
    assertThat(session.execute(COUNT, lab.key).info().attempts()).isEqualTo(1);
    assertThat(count()).isEqualTo(1);
  }

  @Test
  void aChangeOfSchemaNeverRunsOnTwoNodesAtOnce() {
    String create = "CREATE TABLE IF NOT EXISTS lab.t (k int PRIMARY KEY)";
    Session session = lab.session(builder -> builder.speculateAfter(Duration.ofMillis(1)));
    lab.proxy.once(seen -> seen.runs(create), Fault.delayReply(Duration.ofMillis(150)));

    session.execute(create);
    assertThat(lab.runsOf(create)).hasSize(1);
  }

  @Test
  void onlyWhatIsSafeLeavesANodeThatHangs() {
    List<NodeInfo> nodes = Lab.direct().ring().nodes();
    UUID hung = nodes.get(0).hostId();
    Session session =
        lab.session(builder -> builder.routingPolicy((replicas, ring) -> nodes).eventLoops(1));
    lab.prepareEverywhere(session, COUNT);
    session.execute(SELECT, lab.key);
    int connection = lab.runsOf(SELECT).get(0).connection();
    CompletableFuture<Void> wake = new CompletableFuture<>();
    lab.proxy.always(seen -> seen.connection() == connection, Fault.holdReply(wake));

    CompletableFuture<Result> unsafe = session.executeAsync(COUNT, lab.key);
    ExecutionInfo moved = session.execute(INSERT, lab.key, "v").info();
    ExecutionInfo later = session.execute(SELECT, lab.key).info();
    wake.complete(null);

    assertThat(moved.attempts()).isEqualTo(2);
    assertThat(later.attempts()).isEqualTo(1);
    assertThat(List.of(moved.node().hostId(), later.node().hostId())).doesNotContain(hung);
    assertThat(unsafe.join().info().attempts()).isEqualTo(1);
    assertThat(count()).isEqualTo(1);
    assertThat(session.execute(SELECT, lab.key).info().node().hostId()).isEqualTo(hung);
  }

  @Test
  void aSlowNodeThatAnswersHeartbeatsKeepsItsRequest() {
    Session session = lab.session();
    CompletableFuture<Void> release = new CompletableFuture<>();
    lab.proxy.once(seen -> seen.runs(SELECT), Fault.holdReply(release));

    CompletableFuture<Result> slow = session.executeAsync(SELECT, lab.key);
    eventually(() -> lab.proxy.seen(seen -> seen.request() instanceof Request.Options).size() >= 5);
    release.complete(null);
    assertThat(slow.join().info().attempts()).isEqualTo(1);
  }

  @Test
  void aStatementThatANodeHasForgottenIsPreparedAgainSilently() {
    Session session = lab.session();
    lab.prepareEverywhere(session, COUNT);
    lab.proxy.reset();
    AtomicBoolean forgotten = new AtomicBoolean(true);
    lab.proxy.addRule(
        seen ->
            seen.request() instanceof Request.Execute execute && forgotten.getAndSet(false)
                ? Fault.refuse(new CqlException(new ErrorDetail.Unprepared(execute.id()), "forged"))
                : null);

    assertThat(session.execute(COUNT, lab.key).info().attempts()).isEqualTo(1);
    assertThat(lab.proxy.seen(seen -> seen.request() instanceof Request.Prepare)).hasSize(1);
    assertThat(count()).isEqualTo(1);
  }

  @Test
  void ttlsAndTimestampsAreBoundAndTheCacheIsBounded() {
    Session session =
        lab.session(
            builder -> builder.maxPreparedStatements(4).routingPolicy(Lab.onlyTheFirstNode()));
    lab.proxy.reset();
    for (int i = 1; i <= 20; i++) {
      session.with(new Ttl(i), WriteTimestamp.ofMicros(i)).execute(INSERT, lab.key, "v");
    }
    assertThat(lab.proxy.seen(seen -> seen.request() instanceof Request.Prepare)).hasSize(1);

    for (int i = 0; i <= 20; i++) {
      session.execute(SELECT + " LIMIT " + (1 + i % 20), lab.key);
    }
    assertThat(
            lab.proxy.seen(
                seen ->
                    seen.request() instanceof Request.Prepare && seen.cql().endsWith("LIMIT 1")))
        .hasSize(2);
  }

  @Test
  void aSerialLevelReachesTheNode() {
    lab.session()
        .with(SerialConsistency.LOCAL_SERIAL, ConsistencyLevel.ONE)
        .execute(INSERT + " IF NOT EXISTS", lab.key, "v");

    assertThat(lab.runsOf("IF NOT EXISTS"))
        .isNotEmpty()
        .allMatch(
            seen ->
                seen.options().serialConsistency() == Consistency.LOCAL_SERIAL
                    && seen.options().consistency() == Consistency.ONE);
  }

  @ParameterizedTest
  @EnumSource(ConsistencyLevel.class)
  void everyLevelIsSentAsItIs(ConsistencyLevel level) {
    Session session = lab.session().with(level);
    lab.proxy.always(seen -> seen.runs(SELECT), Fault.refuse(unavailable()));

    failureOf(() -> session.execute(SELECT, lab.key));
    eventually(() -> lab.runsOf(SELECT).size() == 3);
    assertThat(lab.runsOf(SELECT))
        .allMatch(seen -> seen.options().consistency().name().equals(level.name()));
  }
}
