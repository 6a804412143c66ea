package io.colonnade.it.mapper;

import static io.colonnade.it.mapper.Shop.cql;
import static io.colonnade.it.mapper.Shop.lines;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.driver.WriteTimestamp;
import io.colonnade.it.harness.OnBothServers;
import io.colonnade.it.harness.Server;
import io.colonnade.it.mapper.Shop.Account;
import io.colonnade.it.mapper.Shop.Line;
import io.colonnade.mapper.ColumnFamily;
import io.colonnade.mapper.DynamicColumns;
import io.colonnade.mapper.EntityNotFoundException;
import io.colonnade.mapper.Key;
import io.colonnade.mapper.Mapper;
import io.colonnade.mapper.MappingException;
import io.colonnade.mapper.Repository;
import io.colonnade.mapper.SuperColumnFamily;
import io.colonnade.mapper.SuperColumnName;
import io.colonnade.mapper.SuperColumns;
import io.colonnade.mapper.Version;
import io.colonnade.mapper.VersionConflictException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;

@OnBothServers
class VersionTest {
  @SuperColumnFamily
  record Cart(
      @Key String id, @SuperColumns SortedMap<Integer, Line> lines, @Version long version) {}

  @SuperColumnFamily
  static final class Shelf {
    @Key String item;
    @SuperColumnName String warehouse;
    int quantity;
    @DynamicColumns Map<String, String> notes;
    @Version Long version;
    transient String scratch;
  }

  private static Mapper mapper;
  private static Repository<Account> accounts;

  @Parameter Server server;

  @BeforeParameterizedClassInvocation
  static void createTables(Server server) {
    mapper = Shop.mapper(server);
    accounts = mapper.repository(Account.class);
  }

  @Test
  void versionZeroCreatesAndAStaleWriteIsRefused() {
    Account first = accounts.save(new Account("a", 1, 0));
    Account second = accounts.save(first.plus(1));

    assertThat(first.version()).isPositive();
    assertThat(second.version()).isEqualTo(first.version() + 1);
    assertThatThrownBy(() -> accounts.save(new Account("a", 9, 0)))
        .isInstanceOf(VersionConflictException.class);
    assertThatThrownBy(() -> accounts.save(first.plus(9)))
        .isInstanceOf(VersionConflictException.class);
    assertThatThrownBy(() -> accounts.update(first, first.plus(9)))
        .isInstanceOf(VersionConflictException.class);
    assertThatThrownBy(() -> accounts.delete(first)).isInstanceOf(VersionConflictException.class);
    assertThatThrownBy(() -> accounts.delete(new Account("a", 1, 0)))
        .isInstanceOf(VersionConflictException.class)
        .hasMessageContaining("has version 0");
    assertThat(accounts.insertIfAbsent(new Account("a", 9, 0))).isFalse();
    assertThat(accounts.find("a")).contains(second);
    assertThat(accounts.update(second, second.plus(5)))
        .isEqualTo(new Account("a", 7, second.version() + 1))
        .isEqualTo(accounts.find("a").orElseThrow());
  }

  @Test
  void aVersionIsNotReusedAfterADelete() {
    Set<Long> versions = new HashSet<>();
    Account stale = new Account("b", 0, 0);
    for (int life = 0; life < 5; life++) {
      Account created = accounts.save(new Account("b", life, 0));
      Account old = stale;
      assertThatThrownBy(() -> accounts.save(old)).isInstanceOf(VersionConflictException.class);
      assertThat(accounts.find("b")).contains(created);
      assertThat(versions.add(created.version()) && versions.add(accounts.save(created).version()))
          .isTrue();
      accounts.deleteByKey("b");
      assertThat(accounts.find("b")).isEmpty();
      stale = created;
    }
    accounts.deleteByKey("b");
  }

  @Test
  void whatCannotBeConditionalIsRefused() {
    Account account = accounts.save(new Account("c", 1, 0));
    Repository<Account> stamped = accounts.with(WriteTimestamp.ofMicros(Long.MAX_VALUE));

    assertThatThrownBy(() -> stamped.save(account)).hasMessageContaining("timestamp");
    assertThatThrownBy(() -> stamped.deleteByKey("c")).hasMessageContaining("timestamp");
    assertThatThrownBy(() -> stamped.modify("c", a -> a)).hasMessageContaining("timestamp");
    assertThatThrownBy(() -> mapper.batch().save(accounts, account))
        .isInstanceOf(MappingException.class);
    assertThatThrownBy(() -> accounts.insert(account))
        .hasMessageContaining("already has a version");
    assertThat(accounts.find("c")).contains(account);
  }

  @Test
  void modifyRefusesWhatItCannotDoSafely() {
    @ColumnFamily("account")
    record Unversioned(@Key String id, long points) {}
    Account account = accounts.save(new Account("d", 1, 0));
    RuntimeException own = new IllegalStateException("too poor");

    assertThatThrownBy(() -> accounts.modify("nobody", a -> a))
        .isInstanceOf(EntityNotFoundException.class);
    assertThatThrownBy(() -> mapper.repository(Unversioned.class).modify("d", a -> a))
        .hasMessageContaining("@Version");
    assertThatThrownBy(() -> accounts.modify("d", a -> null)).hasMessageContaining("returned null");
    assertThatThrownBy(() -> accounts.modify("d", a -> new Account("e", 1, 0)))
        .hasMessageContaining("cannot change");
    assertThatThrownBy(
            () ->
                accounts.modify(
                    "d",
                    a -> {
                      throw own;
                    }))
        .isSameAs(own);
    assertThat(accounts.find("d")).contains(account);
  }

  @Test
  void modifyStartsAgainAfterAConflictOnTheCallersThread() {
    accounts.save(new Account("f", 0, 0));
    List<Thread> runs = new ArrayList<>();

    Account result =
        accounts.modify(
            "f",
            a -> {
              runs.add(Thread.currentThread());
              if (runs.size() == 1) {
                accounts.change("f").set(Account::points, 100L).apply();
              }
              return a.plus(1);
            });

    assertThat(runs).containsExactly(Thread.currentThread(), Thread.currentThread());
    assertThat(result.points()).isEqualTo(101);
    assertThat(accounts.find("f")).contains(result);
  }

  @Test
  void modifyGivesUpAtItsDeadlineAndItsAsyncFunctionMayBlock() {
    accounts.save(new Account("g", 0, 0));
    Repository<Account> impatient =
        Shop.builder(server).retryDeadline(Duration.ofMillis(50)).build().repository(Account.class);

    CompletableFuture<Account> alwaysLate =
        impatient.modifyAsync("g", a -> accounts.save(a).plus(1));

    assertThatThrownBy(alwaysLate::join).hasCauseInstanceOf(VersionConflictException.class);
    assertThat(accounts.find("g").orElseThrow().points()).isZero();
  }

  @Test
  void aJoinedEntityIsVersionedAsAWhole() {
    Repository<Cart> carts = mapper.repository(Cart.class);
    Cart first = carts.save(new Cart("h", lines(new Line("RX", 1), new Line("TV", 1)), 0));
    Cart second = carts.save(new Cart("h", lines(new Line("CD", 1)), first.version()));
    assertThat(carts.find("h")).contains(second);

    carts.change("h").put(Cart::lines, 2, new Line("LP", 1)).apply();
    assertThatThrownBy(() -> carts.save(second)).isInstanceOf(VersionConflictException.class);
    assertThatThrownBy(() -> carts.save(new Cart("h", lines(), 0)))
        .isInstanceOf(VersionConflictException.class);
    Cart last =
        carts.modify(
            "h",
            cart -> {
              cart.lines().remove(1);
              cart.lines().put(2, new Line("LP", 7));
              return cart;
            });

    assertThat(carts.find("h"))
        .contains(new Cart("h", new TreeMap<>(Map.of(2, new Line("LP", 7))), first.version() + 3));
    carts.delete(last);
    assertThat(cql(server, "SELECT * FROM %s.cart WHERE id = 'h'")).isEmpty();
  }

  @Test
  void aMutableEntityWithATwoPartKeyIsModifiedInPlace() {
    Repository<Shelf> shelves = mapper.repository(Shelf.class);
    Shelf shelf = new Shelf();
    shelf.item = "RX";
    shelf.warehouse = "Kobe";
    shelf.notes = Map.of("old", "1");
    shelf.scratch = "kept";

    Shelf saved = shelves.save(shelf);
    shelves.modify(
        "RX",
        "Kobe",
        s -> {
          s.quantity += 3;
          s.notes.put("new", "2");
          return s;
        });

    assertThat(shelf.version).isNull();
    assertThat(saved.scratch).isEqualTo("kept");
    Shelf read = shelves.slice("RX").first().orElseThrow();
    assertThat(read.quantity).isEqualTo(3);
    assertThat(read.notes).isEqualTo(Map.of("old", "1", "new", "2"));
    assertThat(read.version).isEqualTo(saved.version + 1);
    assertThatThrownBy(() -> shelves.update(read, read))
        .hasMessageContaining("both its old and its new state");
  }

  @Test
  void aRowFromBeforeTheVersionIsNotBroughtBackAfterADelete() {
    cql(server, "INSERT INTO %s.account (id, points) VALUES ('closed', 5) IF NOT EXISTS");

    assertThatThrownBy(
            () ->
                accounts.modify(
                    "closed",
                    account -> {
                      accounts.delete(account);
                      return account.plus(1);
                    }))
        .isInstanceOf(EntityNotFoundException.class);

    assertThat(accounts.find("closed")).isEmpty();
  }

  @Test
  void rowsFromBeforeTheVersionGainOne() {
    for (String id : List.of("modified", "saved", "changed", "deleted")) {
      cql(server, "INSERT INTO %s.account (id, points) VALUES (?, 5) IF NOT EXISTS", id);
    }
    Account old = accounts.find("saved").orElseThrow();
    Account deleted = accounts.find("deleted").orElseThrow();

    accounts.modify("modified", a -> a.plus(1));
    accounts.save(old.plus(1));
    accounts.change("changed").set(Account::points, 6L).apply();
    accounts.delete(deleted);

    assertThatThrownBy(() -> accounts.save(old)).isInstanceOf(VersionConflictException.class);
    assertThatThrownBy(() -> accounts.save(deleted)).isInstanceOf(VersionConflictException.class);
    assertThat(accounts.findAll(List.of("modified", "saved", "changed", "deleted")))
        .hasSize(3)
        .allMatch(a -> a.points() == 6 && a.version() > 0);
  }
}
