package io.colonnade.it.mapper;

import io.colonnade.driver.RequestTimeout;
import io.colonnade.driver.Row;
import io.colonnade.driver.Session;
import io.colonnade.it.harness.Server;
import io.colonnade.mapper.ColumnFamily;
import io.colonnade.mapper.DynamicColumns;
import io.colonnade.mapper.Key;
import io.colonnade.mapper.Mapper;
import io.colonnade.mapper.SuperColumnFamily;
import io.colonnade.mapper.SuperColumnName;
import io.colonnade.mapper.SuperColumns;
import io.colonnade.mapper.Version;
import io.colonnade.servers.proxy.FaultProxy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The classes of the design's shop, and a mapper for a test's keyspace. */
final class Shop {
  @ColumnFamily("item")
  record Item(@Key String code, String name, int price, @DynamicColumns Map<String, String> extra) {
    Item withPrice(int newPrice) {
      return new Item(code, name, newPrice, extra);
    }
  }

  @SuperColumnFamily("stock")
  record Stock(@Key String item, @SuperColumnName String warehouse, int quantity) {}

  @SuperColumnFamily("purchase")
  record Purchase(@Key String id, String customer, @SuperColumns SortedMap<Integer, Line> lines) {}

  record Line(String item, int quantity) {}

  @ColumnFamily("account")
  record Account(@Key String id, long points, @Version long version) {
    Account plus(long more) {
      return new Account(id, points + more, version);
    }
  }

  static final RequestTimeout PATIENT = RequestTimeout.of(Duration.ofMinutes(1));

  private Shop() {}

  static Session connectThrough(FaultProxy proxy) {
    return Session.builder()
        .contactPoints(proxy.contactPoint())
        .addressTranslator(proxy::translate)
        .defaults(PATIENT)
        .build();
  }

  static Mapper.Builder builder(Server server) {
    return Mapper.builder(server.session()).keyspace(server.keyspace()).extendSchema();
  }

  static Mapper mapper(Server server) {
    return builder(server).build();
  }

  /** Runs CQL in which {@code %s} stands for the test's keyspace. */
  static List<Row> cql(Server server, String cql, Object... values) {
    return server.session().execute(cql.replace("%s", server.keyspace()), values).all();
  }

  /** Lines numbered from 1. */
  static SortedMap<Integer, Line> lines(Line... lines) {
    SortedMap<Integer, Line> map = new TreeMap<>();
    for (Line line : lines) {
      map.put(map.size() + 1, line);
    }
    return map;
  }
}
