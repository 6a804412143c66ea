package io.colonnade.it.mapper;

import static io.colonnade.it.mapper.Shop.lines;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.driver.Session;
import io.colonnade.it.harness.OnBothServers;
import io.colonnade.it.harness.Server;
import io.colonnade.it.mapper.Shop.Account;
import io.colonnade.it.mapper.Shop.Item;
import io.colonnade.it.mapper.Shop.Line;
import io.colonnade.mapper.Key;
import io.colonnade.mapper.Mapper;
import io.colonnade.mapper.OutcomeUnknownException;
import io.colonnade.mapper.Repository;
import io.colonnade.mapper.SuperColumnFamily;
import io.colonnade.mapper.SuperColumns;
import io.colonnade.mapper.Version;
import io.colonnade.mapper.VersionConflictException;
import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorDetail;
import io.colonnade.protocol.message.Response;
import io.colonnade.servers.proxy.Fault;
import io.colonnade.servers.proxy.FaultProxy;
import io.colonnade.servers.proxy.Seen;
import java.time.Duration;
import java.util.Map;
import java.util.SortedMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;

/** Conditional writes whose answers never arrive. {@code others} writes past the proxy. */
@OnBothServers
class LostAnswerTest {
  @SuperColumnFamily
  record Cart(
      @Key String id, @SuperColumns SortedMap<Integer, Line> lines, @Version long version) {}

  private static FaultProxy proxy;
  private static Session session;
  private static Mapper mapper;
  private static Repository<Account> accounts;
  private static Repository<Account> others;

  @Parameter Server server;

  @BeforeParameterizedClassInvocation
  static void connect(Server server) {
    others = Shop.mapper(server).repository(Account.class);
    proxy = FaultProxy.inFrontOf(server.contactPoint());
    session = Shop.connectThrough(proxy);
    mapper = Mapper.builder(session).keyspace(server.keyspace()).extendSchema().build();
    accounts = mapper.repository(Account.class);
  }

  @AfterParameterizedClassInvocation
  static void disconnect() {
    session.close();
    proxy.close();
  }

  @AfterEach
  void forgetFaults() {
    proxy.reset();
  }

  private static Fault unknownOutcome() {
    return Fault.refuse(
        new CqlException(new ErrorDetail.CasWriteUnknown(Consistency.SERIAL, 1, 2), "forged"));
  }

  private static boolean isConditional(Seen request) {
    return request.runs(" IF ");
  }

  /**
   * The write runs, then the action, and only then does its writer hear that the outcome is
   * unknown.
   */
  private static void loseTheAnswerAfter(Runnable action) {
    proxy.once(
        LostAnswerTest::isConditional,
        passage ->
            passage.forward(
                reply -> {
                  if (reply.response() instanceof Response.Failure) {
                    // The node had yet to prepare the statement.
                    loseTheAnswerAfter(action);
                    passage.reply(reply);
                  } else {
                    action.run();
                    unknownOutcome().apply(passage);
                  }
                }));
  }

  private static void loseTheRequestAfter(Runnable action) {
    proxy.once(
        LostAnswerTest::isConditional,
        passage -> {
          action.run();
          unknownOutcome().apply(passage);
        });
  }

  private static long points(String id) {
    return others.find(id).orElseThrow().points();
  }

  @Test
  void aWriteThatWasAppliedIsNeitherRepeatedNorTakenForAConflict() {
    loseTheAnswerAfter(() -> {});
    Account created = accounts.save(new Account("a", 0, 0));
    loseTheAnswerAfter(() -> {});
    Account saved = accounts.save(created.plus(1));
    loseTheAnswerAfter(() -> {});
    Account modified = accounts.modify("a", a -> a.plus(1));

    assertThat(modified).isEqualTo(new Account("a", 2, saved.version() + 1));
    assertThat(others.find("a")).contains(modified);

    loseTheAnswerAfter(() -> {});
    accounts.delete(modified);
    assertThat(others.exists("a")).isFalse();
  }

  @Test
  void aWriteThatNeverArrivedIsSentAgainWithoutRunningTheFunctionAgain() {
    others.save(new Account("b", 0, 0));
    AtomicInteger runs = new AtomicInteger();
    proxy.once(LostAnswerTest::isConditional, Fault.cutBeforeRequest());

    accounts.modify("b", a -> a.plus(runs.incrementAndGet()));

    assertThat(runs).hasValue(1);
    assertThat(points("b")).isEqualTo(1);
  }

  @Test
  void aWriteIsSettledAfterManyLaterOnes() {
    Runnable fortyMore =
        () -> IntStream.range(0, 40).forEach(i -> others.modify("c", a -> a.plus(100)));
    others.save(new Account("c", 0, 0));

    loseTheAnswerAfter(fortyMore);
    accounts.modify("c", a -> a.plus(1));
    loseTheRequestAfter(fortyMore);
    accounts.modify("c", a -> a.plus(1));

    assertThat(points("c")).isEqualTo(8_002);
  }

  @Test
  void aWriteThatLostToAnotherIsAConflict() {
    loseTheRequestAfter(() -> others.save(new Account("d", 7, 0)));
    assertThat(accounts.insertIfAbsent(new Account("d", 1, 0))).isFalse();

    Account read = others.find("d").orElseThrow();
    loseTheRequestAfter(() -> others.save(read.plus(1)));
    assertThatThrownBy(() -> accounts.save(read.plus(100)))
        .isInstanceOf(VersionConflictException.class);
    assertThat(points("d")).isEqualTo(8);
  }

  @Test
  void aRefusedWriteIsNotMistakenForAnEarlierOneOfTheSameRepository() {
    others.save(new Account("i", 0, 0));
    AtomicInteger runs = new AtomicInteger();

    accounts.modify(
        "i",
        outer -> {
          if (runs.incrementAndGet() == 1) {
            accounts.modify("i", inner -> inner.plus(10));
            loseTheAnswerAfter(() -> {});
          }
          return outer.plus(1);
        });

    assertThat(points("i")).isEqualTo(11);
  }

  @Test
  void aWriteWhoseTraceWasErasedHasAnUnknownOutcome() {
    others.save(new Account("e", 0, 0));

    loseTheAnswerAfter(() -> others.save(others.find("e").orElseThrow()));
    assertThatThrownBy(() -> accounts.modify("e", a -> a.plus(1)))
        .isInstanceOfSatisfying(
            OutcomeUnknownException.class, e -> assertThat(e.mayHaveBeenApplied()).isTrue());
    assertThat(points("e")).isEqualTo(1);

    loseTheAnswerAfter(() -> others.deleteByKey("f"));
    assertThatThrownBy(() -> accounts.save(new Account("f", 0, 0)))
        .isInstanceOf(OutcomeUnknownException.class);
    assertThat(others.exists("f")).isFalse();
  }

  @Test
  void aWriteThatCannotBeCheckedHasAnUnknownOutcome() {
    Repository<Account> impatient =
        Mapper.builder(session)
            .keyspace(server.keyspace())
            .retryDeadline(Duration.ofMillis(50))
            .build()
            .repository(Account.class);
    Account account = others.save(new Account("g", 0, 0));
    loseTheAnswerAfter(
        () ->
            proxy.always(
                seen -> seen.runs("account"), Fault.refuse(CqlException.overloaded("forged"))));

    assertThatThrownBy(() -> impatient.save(account.plus(1)))
        .isInstanceOf(OutcomeUnknownException.class);
    assertThat(points("g")).isEqualTo(1);
  }

  @Test
  void aJoinedWriteIsSettledToo() {
    Repository<Cart> carts = mapper.repository(Cart.class);
    loseTheAnswerAfter(() -> {});
    Cart created = carts.save(new Cart("h", lines(), 0));

    loseTheAnswerAfter(() -> {});
    carts.change("h").put(Cart::lines, 1, new Line("RX", 1)).apply();

    assertThat(carts.find("h"))
        .contains(new Cart("h", lines(new Line("RX", 1)), created.version() + 1));
  }

  @Test
  void withoutAVersionALostClaimIsUnknownAndNeverFalse() {
    Repository<Item> items = mapper.repository(Item.class);
    loseTheAnswerAfter(() -> {});

    assertThatThrownBy(() -> items.insertIfAbsent(new Item("RX", "", 1, Map.of())))
        .isInstanceOf(OutcomeUnknownException.class);
  }

  @Test
  void aChangeToAPlainEntityReadsNothing() {
    Repository<Item> items = mapper.repository(Item.class);
    proxy.reset();

    items.change("TV").set(Item::price, 5).put(Item::extra, "a", "b").apply();

    assertThat(proxy.seen(seen -> seen.runs(".item")))
        .isNotEmpty()
        .allMatch(seen -> seen.runs("UPDATE"));
  }
}
