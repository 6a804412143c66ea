package io.colonnade.driver;

import static io.colonnade.driver.Lab.INSERT;
import static io.colonnade.driver.Lab.SELECT;
import static io.colonnade.driver.Lab.eventually;
import static io.colonnade.driver.Lab.failureOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.servers.proxy.Fault;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.extension.RegisterExtension;

class LoadTest {
  @RegisterExtension final Lab lab = new Lab();
  private final CompletableFuture<Void> release = new CompletableFuture<>();

  private CompletableFuture<Result> heldRead(Session session) {
    int before = lab.runsOf(SELECT).size();
    lab.proxy.once(seen -> seen.runs(SELECT), Fault.holdReply(release));
    CompletableFuture<Result> read = session.executeAsync(SELECT, lab.key);
    eventually(() -> lab.runsOf(SELECT).size() > before);
    return read;
  }

  private static CompletableFuture<Void> startAndAwaitBlocked(Runnable call) {
    CompletableFuture<Thread> thread = new CompletableFuture<>();
    CompletableFuture<Void> done =
        CompletableFuture.runAsync(
            () -> {
              thread.complete(Thread.currentThread());
              call.run();
            },
            task -> new Thread(task).start());
    eventually(
        () ->
            Set.of(Thread.State.WAITING, Thread.State.TIMED_WAITING)
                .contains(thread.join().getState()));
    return done;
  }

  @Test
  void atTheLimitAnAsyncCallerIsRefusedAndABlockingOneWaits() {
    Session session = lab.session(builder -> builder.maxRequests(1));
    heldRead(session);

    assertThatThrownBy(session.executeAsync(INSERT, lab.key, "async")::join)
        .cause()
        .isInstanceOf(OverloadedException.class)
        .hasMessageContaining("limit of 1 ");
    assertThat(
            failureOf(
                    () ->
                        session
                            .with(RequestTimeout.of(Duration.ofMillis(20)))
                            .execute(INSERT, lab.key, "late"))
                .mayHaveBeenApplied())
        .isFalse();
    CompletableFuture<Void> blocked =
        startAndAwaitBlocked(() -> session.execute(INSERT, lab.key, "blocking"));
    assertThat(lab.runsOf(INSERT)).isEmpty();
    release.complete(null);
    blocked.join();
    assertThat(lab.runsOf(INSERT)).hasSize(1);
  }

  @Test
  void bytesAreBoundedToo() {
    Session session = lab.session(builder -> builder.maxTotalBytes(10_000));
    heldRead(session);

    assertThatThrownBy(session.executeAsync(INSERT, lab.key, "x".repeat(10_000))::join)
        .hasCauseInstanceOf(OverloadedException.class);
    session.executeAsync(INSERT, lab.key, "x").join();
    release.complete(null);
  }

  @Test
  void manyBlockingCallersShareALittleRoom() {
    Session session = lab.session(builder -> builder.maxRequests(2)).with(ConsistencyLevel.ONE);
    ExecutorService threads = Executors.newFixedThreadPool(16);
    List<CompletableFuture<Result>> reads =
        IntStream.range(0, 1_000)
            .mapToObj(i -> CompletableFuture.supplyAsync(() -> session.execute(SELECT, i), threads))
            .toList();
    threads.shutdown();

    assertThat(reads).allMatch(read -> read.join().info().attempts() == 1);
  }

  @Test
  void aBulkCallReadsItsStreamOnlyAsFastAsTheClusterAnswers() {
    Session session = lab.session(builder -> builder.maxRequests(8));
    lab.proxy.always(seen -> seen.runs(INSERT), Fault.holdReply(release));
    AtomicInteger taken = new AtomicInteger();
    Stream<Statement> writes =
        Stream.generate(() -> Statement.of(INSERT, lab.key, "v" + taken.incrementAndGet()))
            .limit(300);

    CompletableFuture<Void> bulk = startAndAwaitBlocked(() -> session.executeAll(writes).orThrow());
    eventually(() -> lab.runsOf(INSERT).size() == 8);
    assertThat(taken).hasValueLessThanOrEqualTo(9);
    release.complete(null);
    bulk.join();
    assertThat(lab.runsOf(INSERT)).hasSize(300);
  }

  @Test
  void aCancelledRequestThatWasStillQueuedIsNeverSent() {
    Session session =
        lab.session(
            builder ->
                builder
                    .routingPolicy(Lab.onlyTheFirstNode())
                    .eventLoops(1)
                    .maxRequestsPerConnection(1));
    heldRead(session);

    assertThat(session.executeAsync(INSERT, lab.key, "cancelled").cancel(false)).isTrue();
    release.complete(null);
    assertThat(session.execute(SELECT, lab.key).first()).isEmpty();
    assertThat(lab.runsOf(INSERT)).isEmpty();
  }

  @Test
  void cancellingGivesBackItsRoomWithoutWaitingForTheAnswer() {
    Session session = lab.session(builder -> builder.maxRequests(1));

    heldRead(session).cancel(false);
    assertThat(session.execute(INSERT, lab.key, "v").wasApplied()).isTrue();
  }

  @Test
  void closingRefusesNewRequestsAndLetsTheOthersFinish() {
    Session session = lab.session();
    CompletableFuture<Result> underWay = heldRead(session);

    CompletableFuture<Void> closing = startAndAwaitBlocked(session::close);
    assertThat(failureOf(() -> session.execute(INSERT, lab.key, "v")))
        .hasMessage("The session is closed.");
    assertThat(closing).isNotDone();
    release.complete(null);
    closing.join();
    assertThat(underWay).isCompleted();
    eventually(() -> lab.proxy.openConnections() == 0);
  }

  @Test
  void noFutureIsLeftIncompleteWhenCallersRaceWithCutsAndClosing() {
    ExecutorService threads = Executors.newFixedThreadPool(4);
    for (int round = 0; round < 10; round++) {
      Session session = lab.session(builder -> builder.eventLoops(2).maxRequests(50));
      Queue<CompletableFuture<Result>> reads = new ConcurrentLinkedQueue<>();
      Runnable caller =
          () ->
              IntStream.range(0, 300)
                  .forEach(
                      i -> reads.add(session.executeAsync(SELECT + " LIMIT " + (1 + i % 7), i)));
      List<CompletableFuture<Void>> callers =
          Stream.generate(() -> CompletableFuture.runAsync(caller, threads)).limit(4).toList();

      lab.proxy.cutAll();
      session.close();
      callers.forEach(CompletableFuture::join);

      assertThat(reads).hasSize(1_200).allMatch(CompletableFuture::isDone);
    }
    threads.shutdown();
  }

  @Test
  void closingLeavesNoThreadEvenWhenItIsCalledFromACallback() {
    Session session = lab.session();
    CompletableFuture<String> loop =
        heldRead(session)
            .thenApply(
                result -> {
                  session.close();
                  return Thread.currentThread().getName();
                });
    release.complete(null);
    eventually(loop::isDone);

    String prefix = loop.join().substring(0, loop.join().indexOf("loop"));
    eventually(
        () ->
            Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().startsWith(prefix)));
  }

  @Test
  void blockingOnAnEventLoopFailsAtOnceAndSendsNothing() {
    Session session = lab.session();
    CompletableFuture<Result> read = heldRead(session);
    CompletableFuture<?> blocking = read.thenRun(() -> session.execute(INSERT, lab.key, "v"));
    CompletableFuture<?> joining =
        read.thenRun(() -> session.executeAsync(SELECT, lab.key).thenApply(Result::first).join());
    release.complete(null);
    eventually(() -> blocking.isDone() && joining.isDone());

    assertThatThrownBy(blocking::join)
        .cause()
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("callbackExecutor");
    assertThatThrownBy(joining::join).hasCauseInstanceOf(IllegalStateException.class);
    assertThat(lab.runsOf(INSERT)).isEmpty();
  }

  @Test
  void aCallbackMayBlockOnTheCallbackExecutorEvenIfThatHasOneThread() {
    ExecutorService callbacks =
        Executors.newSingleThreadExecutor(task -> new Thread(task, "callbacks"));
    Session session = lab.session(builder -> builder.callbackExecutor(callbacks));
    CompletableFuture<String> thread =
        heldRead(session)
            .thenApply(
                result -> {
                  session.execute("UPDATE lab.t SET v = ? WHERE k = ?", "v", lab.key);
                  session.page(Statement.of("SELECT k FROM lab.t"), 1, null);
                  return Thread.currentThread().getName();
                });
    release.complete(null);
    eventually(thread::isDone);

    assertThat(thread.join()).isEqualTo("callbacks");
    callbacks.shutdown();
  }

  @Test
  void anInterruptEndsTheWaitAndIsKept() {
    Session session = lab.session();
    lab.proxy.once(seen -> seen.runs(INSERT), Fault.dropReply());

    Thread.currentThread().interrupt();
    assertThat(failureOf(() -> session.execute(INSERT, lab.key, "v")))
        .hasCauseInstanceOf(InterruptedException.class);
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  @EnabledForJreRange(minVersion = 21)
  void thousandsOfVirtualThreadsCanBlockAtOnce() throws ReflectiveOperationException {
    Session session = lab.session(builder -> builder.maxRequests(64)).with(ConsistencyLevel.ONE);
    ExecutorService threads =
        (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    List<CompletableFuture<Result>> reads =
        IntStream.range(0, 10_000)
            .mapToObj(
                i -> CompletableFuture.supplyAsync(() -> session.execute(SELECT, -i), threads))
            .toList();
    threads.shutdown();

    assertThat(reads).allMatch(read -> read.join().info().attempts() == 1);
  }
}
