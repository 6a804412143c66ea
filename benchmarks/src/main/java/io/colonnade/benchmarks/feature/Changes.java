package io.colonnade.benchmarks.feature;

import io.colonnade.benchmarks.feature.Variant.Api;
import io.colonnade.benchmarks.load.Operation;
import io.colonnade.benchmarks.load.Samples;
import io.colonnade.driver.Session;
import io.colonnade.mapper.ColumnFamily;
import io.colonnade.mapper.Counter;
import io.colonnade.mapper.Key;
import io.colonnade.mapper.Mapper;
import io.colonnade.mapper.Repository;
import io.colonnade.mapper.Update;
import io.colonnade.mapper.Version;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/** Changes that depend on what is stored. The size is the number of callers at a time. */
final class Changes {
  @ColumnFamily("account")
  record Account(@Key String id, long points, @Version long version) {}

  @ColumnFamily("tally")
  record Tally(@Key String id, @Counter long hits) {}

  interface Accounts {
    @Update
    Account modify(String id, UnaryOperator<Account> change);

    @Update
    CompletableFuture<Account> modifyAsync(String id, UnaryOperator<Account> change);
  }

  private final Session session;
  private final Repository<Account> accounts;
  private final Accounts dao;
  private final Repository<Tally> tallies;
  private final long keys;

  Changes(Session session, Mapper mapper, long keys) {
    this.session = session;
    this.keys = keys;
    accounts = mapper.repository(Account.class);
    dao = mapper.dao(Accounts.class);
    tallies = mapper.repository(Tally.class);
  }

  /** All callers change one key, and no two may get the same result. */
  Operation modify(Variant variant) {
    String id = accounts.save(new Account("account-" + UUID.randomUUID(), 0, 0)).id();
    UnaryOperator<Account> add = old -> new Account(id, old.points() + 1, old.version());
    boolean byDao = variant.api() == Api.DAO;
    Set<Long> seen = ConcurrentHashMap.newKeySet();
    return new Call<Account>(
            unused -> byDao ? dao.modify(id, add) : accounts.modify(id, add),
            unused -> byDao ? dao.modifyAsync(id, add) : accounts.modifyAsync(id, add),
            (unused, changed) -> seen.add(changed.points()))
        .as(variant.form(), variant.size(), 1);
  }

  Operation counter(Variant variant) {
    String add = "UPDATE bench.tally SET hits = hits + 1 WHERE id = ?";
    Call<?> call =
        variant.api() == Api.CQL
            ? Call.write(
                key -> session.execute(add, Samples.id(key)),
                key -> session.executeAsync(add, Samples.id(key)))
            : Call.write(
                key -> tallies.change(Samples.id(key)).add(Tally::hits, 1).apply(),
                key -> tallies.change(Samples.id(key)).add(Tally::hits, 1).applyAsync());
    return call.as(variant.form(), variant.size(), keys);
  }
}
