package io.colonnade.it.mapper;

import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.Session;
import io.colonnade.it.mapper.Shop.Account;
import io.colonnade.mapper.Mapper;
import io.colonnade.mapper.OutcomeUnknownException;
import io.colonnade.mapper.Repository;
import io.colonnade.servers.proxy.Fault;
import io.colonnade.servers.proxy.FaultProxy;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Sixteen threads that add points to one account, half of them through each of two sessions. */
final class Increments {
  private static final int THREADS = 16;

  private final AtomicInteger started = new AtomicInteger();
  final AtomicInteger successes = new AtomicInteger();
  final AtomicInteger unknown = new AtomicInteger();
  final Queue<ColonnadeException> notApplied = new ConcurrentLinkedQueue<>();

  /** Ends when all the increments have been tried. */
  CompletableFuture<Void> start(
      int increments, String keyspace, String id, Session one, Session other) {
    List<Repository<Account>> accounts =
        Stream.of(one, other)
            .map(
                session ->
                    Mapper.builder(session)
                        .keyspace(keyspace)
                        .retryDeadline(Duration.ofMinutes(2))
                        .build()
                        .repository(Account.class))
            .toList();
    ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    CompletableFuture<?>[] all = new CompletableFuture<?>[THREADS];
    for (int thread = 0; thread < THREADS; thread++) {
      Repository<Account> own = accounts.get(thread % 2);
      all[thread] =
          CompletableFuture.runAsync(
              () -> {
                while (started.incrementAndGet() <= increments) {
                  increment(own, id);
                }
              },
              threads);
    }
    threads.shutdown();
    return CompletableFuture.allOf(all);
  }

  private void increment(Repository<Account> accounts, String id) {
    try {
      accounts.modify(id, account -> account.plus(1));
      successes.incrementAndGet();
    } catch (OutcomeUnknownException e) {
      unknown.incrementAndGet();
    } catch (ColonnadeException e) {
      notApplied.add(e);
    }
  }

  /** Loses about one answer in fifty to conditional writes, and counts them. */
  static AtomicInteger dropReplies(FaultProxy proxy, long seed) {
    Random random = new Random(seed);
    AtomicInteger dropped = new AtomicInteger();
    proxy.addRule(
        seen -> {
          if (!seen.runs(" IF ") || random.nextInt(50) != 0) {
            return null;
          }
          return dropped.incrementAndGet() % 4 == 0 ? Fault.cutBeforeReply() : Fault.dropReply();
        });
    return dropped;
  }

  void assertNothingLostOrDoubled(long total, int increments) {
    assertThat(total).isBetween((long) successes.get(), (long) successes.get() + unknown.get());
    assertThat(notApplied).noneMatch(ColonnadeException::mayHaveBeenApplied);
    assertThat(successes.get())
        .as("successes, beside %s", notApplied.peek())
        .isGreaterThan(increments / 2);
  }
}
