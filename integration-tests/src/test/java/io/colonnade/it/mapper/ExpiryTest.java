package io.colonnade.it.mapper;

import static io.colonnade.it.mapper.Shop.cql;
import static io.colonnade.it.mapper.Shop.lines;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.colonnade.driver.Option;
import io.colonnade.driver.Row;
import io.colonnade.driver.Session;
import io.colonnade.driver.Ttl;
import io.colonnade.driver.WriteTimestamp;
import io.colonnade.it.harness.OnBothServers;
import io.colonnade.it.harness.Server;
import io.colonnade.it.mapper.Shop.Account;
import io.colonnade.it.mapper.Shop.Item;
import io.colonnade.it.mapper.Shop.Line;
import io.colonnade.it.mapper.Shop.Purchase;
import io.colonnade.mapper.ColumnFamily;
import io.colonnade.mapper.DynamicColumns;
import io.colonnade.mapper.EntityNotFoundException;
import io.colonnade.mapper.Key;
import io.colonnade.mapper.Mapper;
import io.colonnade.mapper.Query;
import io.colonnade.mapper.RemainingTtl;
import io.colonnade.mapper.Repository;
import io.colonnade.mapper.TimeToLive;
import io.colonnade.mapper.WriteTime;
import io.colonnade.servers.proxy.FaultProxy;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;

@OnBothServers
class ExpiryTest {
  @ColumnFamily
  @TimeToLive(value = 1, unit = ChronoUnit.HOURS)
  record Login(
      @Key String token,
      String user,
      String page,
      @RemainingTtl("page") Duration left,
      @WriteTime Instant written,
      @WriteTime("page") long micros) {
    static Login of(String token, String page) {
      return new Login(token, "ann", page, null, null, 0);
    }
  }

  @ColumnFamily
  record Bag(@Key String id, @DynamicColumns Map<String, String> things) {}

  private static final Ttl TEN_MINUTES = Ttl.of(Duration.ofMinutes(10));

  private static Mapper mapper;
  private static Repository<Login> logins;
  private static Repository<Account> accounts;
  private static Repository<Purchase> purchases;

  @Parameter Server server;

  @BeforeParameterizedClassInvocation
  static void createTables(Server server) {
    mapper = Shop.mapper(server);
    logins = mapper.repository(Login.class);
    accounts = mapper.repository(Account.class);
    purchases = mapper.repository(Purchase.class);
  }

  private static long secondsLeft(String token) {
    return logins.find(token).orElseThrow().left().toSeconds();
  }

  private Integer ttl(String selectFrom) {
    return cql(server, "SELECT " + selectFrom).get(0).get(0, Integer.class);
  }

  @Test
  void theCallsTtlWinsOverTheClasss() {
    logins.save(Login.of("class", "/"));
    logins.with(TEN_MINUTES).save(Login.of("call", "/"));
    logins.with(Ttl.NONE, WriteTimestamp.ofMicros(1_000_001)).save(Login.of("none", "/"));

    assertThat(secondsLeft("class")).isBetween(3_400L, 3_600L);
    assertThat(secondsLeft("call")).isBetween(400L, 600L);
    assertThat(logins.find("none"))
        .contains(new Login("none", "ann", "/", null, Instant.ofEpochSecond(1, 1_000), 1_000_001));
  }

  @Test
  void updateAndChangeKeepTheRemainingTtl() {
    Login login = logins.with(TEN_MINUTES).save(Login.of("kept", null));
    Login immortal = logins.with(Ttl.NONE).save(Login.of("immortal", "/"));

    logins.update(login, Login.of("kept", "/cart"));
    assertThat(secondsLeft("kept")).isBetween(400L, 600L);
    logins.change("kept").set(Login::page, "/pay").apply();
    assertThat(secondsLeft("kept")).isBetween(400L, 600L);
    logins.update(immortal, Login.of("immortal", "/cart"));
    assertThat(logins.find("immortal").orElseThrow().left()).isNull();
  }

  @Test
  void aRowWithNoValueToTellItsTtlGetsTheClasss() {
    Login bare = logins.save(new Login("bare", null, null, null, null, 0));

    logins.update(bare, Login.of("bare", "/"));

    assertThat(secondsLeft("bare")).isBetween(3_400L, 3_600L);
  }

  @Test
  void aDaosStatementTakesTheCallsTtl() {
    interface Pages {
      @Query("UPDATE {keyspace}.login SET page = ? WHERE \"token\" = ?")
      void visit(String page, String token, Option... options);
    }

    mapper.dao(Pages.class).visit("/cart", "dao", TEN_MINUTES);

    assertThat(secondsLeft("dao")).isBetween(400L, 600L);
  }

  @Test
  void anotherTtlRenewsTheWholeEntity() {
    Login login = logins.with(TEN_MINUTES).save(Login.of("renewed", "/"));

    logins.with(Ttl.of(Duration.ofDays(1))).update(login, login);

    assertThat(secondsLeft("renewed")).isGreaterThan(86_000);
    assertThat(ttl("ttl(user) FROM %s.login WHERE \"token\" = 'renewed'")).isGreaterThan(86_000);
  }

  @Test
  void oneShortLivedColumnDoesNotShortenTheOthers() {
    Repository<Item> items = mapper.repository(Item.class);
    Item item = items.save(new Item("RX", "Radio", 1, Map.of()));
    items.with(TEN_MINUTES).change("RX").set(Item::name, "On sale").apply();

    // After the first, the short-lived column is the oldest.
    items.update(item, item.withPrice(2));
    items.update(item, item.withPrice(3));

    assertThat(ttl("ttl(price) FROM %s.item WHERE code = 'RX'")).isNull();
  }

  @Test
  void aLastingDynamicColumnShowsThatTheRowLasts() {
    Repository<Item> items = mapper.repository(Item.class);
    Item item = items.save(new Item("TV", null, 1, Map.of("size", "32")));
    items.with(TEN_MINUTES).change("TV").set(Item::price, 2).apply();

    items.update(item, new Item("TV", "Television", 1, item.extra()));

    assertThat(ttl("ttl(name) FROM %s.item WHERE code = 'TV'")).isNull();
  }

  @Test
  void aLateUpdateExpiresWithTheRestOfItsEntity() {
    try (FaultProxy proxy = FaultProxy.inFrontOf(server.contactPoint());
        Session session = Shop.connectThrough(proxy)) {
      Mapper slow = Mapper.builder(session).keyspace(server.keyspace()).build();
      Repository<Login> late = slow.repository(Login.class);
      List<BiConsumer<Login, Login>> updates =
          List.of(
              late::update, (before, after) -> slow.batch().update(late, before, after).apply());
      for (BiConsumer<Login, Login> update : updates) {
        // A first update has the statements prepared, so that the proxy holds a real answer.
        Login login = late.update(logins.save(Login.of("late", null)), Login.of("late", "/"));
        // The TTL that the update has read goes stale before its answer arrives.
        proxy.once(
            request -> request.runs("writetime("),
            passage ->
                passage.forward(
                    reply -> {
                      long read = secondsLeft("late");
                      await()
                          .atMost(Duration.ofSeconds(60))
                          .until(() -> secondsLeft("late") < read);
                      passage.reply(reply);
                    }));

        update.accept(login, Login.of("late", "/cart"));

        Row row =
            cql(server, "SELECT page, ttl(page), ttl(user) FROM %s.login WHERE \"token\" = 'late'")
                .get(0);
        assertThat(row.getString(0)).isEqualTo("/cart");
        assertThat(row.getInt(1)).isEqualTo(row.getInt(2));
      }
    }
  }

  @Test
  void modifyAndSuperColumnsKeepTheRemainingTtl() {
    accounts.with(TEN_MINUTES).save(new Account("a", 0, 0));
    purchases.with(TEN_MINUTES).save(new Purchase("p", null, lines()));

    accounts.modify("a", a -> a.plus(1));
    purchases.change("p").put(Purchase::lines, 1, new Line("RX", 1)).apply();

    assertThat(ttl("ttl(points) FROM %s.account WHERE id = 'a'")).isBetween(400, 600);
    assertThat(ttl("ttl(quantity) FROM %s.purchase WHERE id = 'p'")).isBetween(400, 600);
    accounts.with(Ttl.NONE).modify("a", a -> a);
    assertThat(ttl("ttl(points) FROM %s.account WHERE id = 'a'")).isNull();
  }

  @Test
  void anEntityWithOnlyDynamicColumnsKeepsItsTtl() {
    Repository<Bag> bags = mapper.repository(Bag.class);
    Bag bag = bags.with(TEN_MINUTES).save(new Bag("b", Map.of("a", "1")));

    bags.update(bag, new Bag("b", Map.of("a", "1", "b", "2")));

    assertThat(ttl("ttl(things['b']) FROM %s.bag WHERE id = 'b'")).isBetween(400, 600);
  }

  @Test
  void anEntityThatIsModifiedAllTheTimeStillExpiresAndLeavesNothing() {
    Account immortal = accounts.save(new Account("brief", 0, 0));
    accounts.with(new Ttl(2)).save(immortal);

    // However often it is modified, it must not be pushed along.
    await()
        .atMost(Duration.ofSeconds(60))
        .pollInterval(Duration.ofMillis(10))
        .untilAsserted(
            () ->
                assertThatThrownBy(() -> accounts.modify("brief", a -> a.plus(1)))
                    .isInstanceOf(EntityNotFoundException.class));

    assertThat(accounts.find("brief")).isEmpty();
    await()
        .atMost(Duration.ofSeconds(60))
        .until(() -> cql(server, "SELECT id FROM %s.account WHERE id = 'brief'").isEmpty());
  }
}
