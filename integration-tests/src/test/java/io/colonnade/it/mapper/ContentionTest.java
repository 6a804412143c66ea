package io.colonnade.it.mapper;

import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.RequestTimeout;
import io.colonnade.driver.Session;
import io.colonnade.it.harness.OnBothServers;
import io.colonnade.it.harness.Server;
import io.colonnade.it.mapper.Shop.Account;
import io.colonnade.mapper.Repository;
import io.colonnade.servers.proxy.FaultProxy;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;

@OnBothServers
class ContentionTest {
  @Parameter Server server;

  @Test
  void withNoFaultEveryIncrementCountsOnce() {
    Repository<Account> accounts = Shop.mapper(server).repository(Account.class);
    accounts.save(new Account("exact", 0, 0));
    Increments increments = new Increments();

    try (Session other = Session.connect(server.contactPoint())) {
      increments
          .start(
              2_000,
              server.keyspace(),
              "exact",
              server.session(),
              other.with(server.session().options()))
          .join();
    }

    assertThat(increments.notApplied).isEmpty();
    assertThat(increments.successes).hasValue(2_000);
    assertThat(accounts.find("exact").orElseThrow().points()).isEqualTo(2_000);
  }

  @Test
  void withRepliesDroppedNoIncrementIsLostOrDoubled() {
    Repository<Account> accounts = Shop.mapper(server).repository(Account.class);
    accounts.save(new Account("lossy", 0, 0));
    Increments increments = new Increments();
    RequestTimeout brief = RequestTimeout.of(Duration.ofSeconds(2));

    try (FaultProxy proxy = FaultProxy.inFrontOf(server.contactPoint());
        Session one = Shop.connectThrough(proxy);
        Session other = Shop.connectThrough(proxy)) {
      AtomicInteger dropped = Increments.dropReplies(proxy, 1);
      increments.start(300, server.keyspace(), "lossy", one.with(brief), other.with(brief)).join();
      assertThat(dropped).hasPositiveValue();
    }

    increments.assertNothingLostOrDoubled(
        accounts.with(ConsistencyLevel.SERIAL).find("lossy").orElseThrow().points(), 300);
  }
}
