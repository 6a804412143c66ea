package io.colonnade.examples.quickstart;

import io.colonnade.driver.Replication;
import io.colonnade.driver.Session;
import io.colonnade.mapper.ColumnFamily;
import io.colonnade.mapper.Key;
import io.colonnade.mapper.Mapper;
import io.colonnade.mapper.Repository;
import io.colonnade.node.LocalCluster;

public class QuickStart {
  @ColumnFamily("item")
  record Item(@Key String code, String name, int price) {}

  public static void main(String[] args) {
    try (LocalCluster cluster = LocalCluster.start(3);
        Session session = Session.connect(cluster.contactPoint())) {
      Mapper mapper =
          Mapper.builder(session).keyspace("shop").createSchema(Replication.factor(3)).build();
      Repository<Item> items = mapper.repository(Item.class);
      items.save(new Item("RX", "Radio", 4800));
      System.out.println(items.find("RX").orElseThrow());
    }
  }
}
