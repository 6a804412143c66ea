package io.colonnade.mapper.docs;

import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.driver.Replication;
import io.colonnade.driver.Session;
import io.colonnade.mapper.ColumnFamily;
import io.colonnade.mapper.DynamicColumns;
import io.colonnade.mapper.Key;
import io.colonnade.mapper.Mapper;
import io.colonnade.mapper.Repository;
import io.colonnade.mapper.SuperColumnFamily;
import io.colonnade.mapper.SuperColumnName;
import io.colonnade.mapper.SuperColumns;
import io.colonnade.node.LocalCluster;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The code of docs/from-sql.md. */
class FromSqlGuideTest {
  @ColumnFamily
  record Item(
      @Key String code, String name, int price, @DynamicColumns Map<String, String> extra) {}

  @SuperColumnFamily
  record Stock(@Key String item, @SuperColumnName String warehouse, int quantity) {}

  @SuperColumnFamily
  record Purchase(@Key String id, String customer, @SuperColumns SortedMap<Integer, Line> lines) {}

  record Line(String item, int quantity, int price) {}

  @SuperColumnFamily
  record PurchaseByCustomer(
      @Key String customer,
      @SuperColumnName(descending = true) Instant placed,
      @SuperColumnName String purchase) {}

  @Test
  void aPurchaseIsFoundByItsIdAndByItsCustomer() {
    try (LocalCluster cluster = LocalCluster.start(1);
        Session session = Session.connect(cluster.contactPoint())) {
      Mapper mapper =
          Mapper.builder(session).keyspace("shop").createSchema(Replication.factor(1)).build();
      Repository<Purchase> purchases = mapper.repository(Purchase.class);
      Repository<PurchaseByCustomer> byCustomer = mapper.repository(PurchaseByCustomer.class);
      Purchase purchase =
          new Purchase("P-1", "ann", new TreeMap<>(Map.of(1, new Line("RX", 1, 4800))));

      Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
      PurchaseByCustomer entry = new PurchaseByCustomer("ann", now, purchase.id());
      mapper.batch().save(purchases, purchase).save(byCustomer, entry).apply();

      Stream<PurchaseByCustomer> latest = byCustomer.slice("ann").limit(10).stream();
      List<Purchase> found = purchases.findAll(latest.map(PurchaseByCustomer::purchase).toList());

      assertThat(found).containsExactly(purchase);
      assertThat(mapper.schemaCql(Item.class, Stock.class, Purchase.class))
          .contains(
              "extra map<text, text>",
              "PRIMARY KEY ((item), warehouse)",
              "customer text STATIC",
              "PRIMARY KEY ((id), lines)");
    }
  }
}
