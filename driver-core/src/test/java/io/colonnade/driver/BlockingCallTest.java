package io.colonnade.driver;

import static io.colonnade.driver.Lab.INSERT;
import static io.colonnade.driver.Lab.SELECT;
import static io.colonnade.driver.Lab.eventually;
import static io.colonnade.driver.Lab.failureOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.servers.proxy.Fault;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A blocking call on an idle connection is written by its caller, behind the loop's back. */
class BlockingCallTest {
  @RegisterExtension final Lab lab = new Lab();

  @Test
  void itReachesTheNodeWhileTheLoopIsBusy() {
    Session session = warmSession();
    CompletableFuture<Void> reply = new CompletableFuture<>();
    CompletableFuture<Void> loopIsBusy = new CompletableFuture<>();
    CompletableFuture<Void> freeLoop = new CompletableFuture<>();
    lab.proxy.once(seen -> seen.runs(SELECT), Fault.holdReply(reply));
    session
        .executeAsync(SELECT, lab.key)
        .thenRun(
            () -> {
              loopIsBusy.complete(null);
              freeLoop.join();
            });
    reply.complete(null);
    loopIsBusy.join();

    CompletableFuture<Result> write = onNewThread(() -> session.execute(INSERT, lab.key, "v"));
    try {
      eventually(() -> lab.runsOf(INSERT).size() == 1);
    } finally {
      freeLoop.complete(null);
    }

    assertThat(write.join().wasApplied()).isTrue();
    assertThat(session.execute(SELECT, lab.key).first().orElseThrow().getString(0)).isEqualTo("v");
  }

  @Test
  void itTimesOutThoughNothingWakesTheLoop() {
    Session session = warmSession().with(RequestTimeout.of(Duration.ofMillis(1500)));
    lab.proxy.always(seen -> seen.runs(INSERT), Fault.dropRequest());

    ColonnadeException failure = failureOf(() -> session.execute(INSERT, lab.key, "v"));

    assertThat(failure).isInstanceOf(RequestTimeoutException.class);
    assertThat(failure.outcome()).isEqualTo(Outcome.MAY_HAVE_BEEN_APPLIED);
  }

  @Test
  void callersWhoRaceForOneConnectionEachGetTheirOwnAnswers() {
    Session session = warmSession();
    List<CompletableFuture<Result>> callers =
        IntStream.range(0, 3)
            .mapToObj(caller -> onNewThread(() -> writeAndReadBack(session, Lab.newKey())))
            .toList();

    callers.forEach(CompletableFuture::join);

    assertThat(lab.runsOf(INSERT)).hasSize(3 * 200);
  }

  private static Result writeAndReadBack(Session session, int key) {
    Result read = null;
    for (int i = 0; i < 200; i++) {
      session.execute(INSERT, key, key + "/" + i);
      read = i % 3 == 0 ? session.executeAsync(SELECT, key).join() : session.execute(SELECT, key);
      assertThat(read.first().orElseThrow().getString(0)).isEqualTo(key + "/" + i);
    }
    return read;
  }

  /** Each of its connections has been used, and is idle. */
  private Session warmSession() {
    Session session = lab.session(builder -> builder.eventLoops(1));
    eventually(
        () -> {
          session.execute(SELECT, lab.key);
          return lab.runsOf(SELECT).stream().map(seen -> seen.connection()).distinct().count() == 3;
        });
    return session;
  }

  private static CompletableFuture<Result> onNewThread(Supplier<Result> call) {
    return CompletableFuture.supplyAsync(call, task -> new Thread(task).start());
  }
}
