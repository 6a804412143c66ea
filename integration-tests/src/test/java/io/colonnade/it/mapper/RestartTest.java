package io.colonnade.it.mapper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.Replication;
import io.colonnade.driver.RequestTimeout;
import io.colonnade.driver.Session;
import io.colonnade.it.mapper.Shop.Account;
import io.colonnade.mapper.Mapper;
import io.colonnade.mapper.Repository;
import io.colonnade.node.LocalCluster;
import io.colonnade.servers.proxy.FaultProxy;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class RestartTest {
  private static final int INCREMENTS = 2_000;

  @Test
  void noIncrementIsLostOrDoubledWhileNodesRestartAndRepliesAreDropped() {
    RequestTimeout brief = RequestTimeout.of(Duration.ofSeconds(2));
    try (LocalCluster cluster = LocalCluster.start(3);
        FaultProxy proxy = FaultProxy.inFrontOf(cluster.contactPoint());
        Session one = Shop.connectThrough(proxy);
        Session other = Shop.connectThrough(proxy)) {
      Repository<Account> accounts =
          Mapper.builder(one)
              .keyspace("bank")
              .createSchema(Replication.factor(3))
              .build()
              .repository(Account.class);
      accounts.save(new Account("ann", 0, 0));
      AtomicInteger dropped = Increments.dropReplies(proxy, 2);
      Increments increments = new Increments();

      CompletableFuture<Void> done =
          increments.start(INCREMENTS, "bank", "ann", one.with(brief), other.with(brief));
      for (int node = 0; node < 3; node++) {
        awaitProgress(increments, done, 500 * node + 200);
        cluster.node(node).stop();
        awaitProgress(increments, done, 500 * node + 400);
        cluster.node(node).start();
      }
      done.join();

      assertThat(dropped).hasPositiveValue();
      increments.assertNothingLostOrDoubled(
          accounts.with(ConsistencyLevel.SERIAL).find("ann").orElseThrow().points(), INCREMENTS);
    }
  }

  private static void awaitProgress(
      Increments increments, CompletableFuture<Void> done, int successes) {
    await()
        .atMost(Duration.ofMinutes(2))
        .until(() -> done.isDone() || increments.successes.get() >= successes);
  }
}
