package io.colonnade.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.Ttl;
import io.colonnade.driver.UnavailableException;
import io.colonnade.mapper.ColumnFamily;
import io.colonnade.mapper.Key;
import io.colonnade.mapper.Mapper;
import io.colonnade.mapper.Repository;
import io.colonnade.node.LocalCluster;
import java.time.Duration;
import org.junit.jupiter.api.Test;

@ColonnadeTest
class ItemTest {
  @ColumnFamily("item")
  record Item(@Key String code, int price) {}

  @Test
  void findsWhatWasSaved(Mapper mapper) {
    Repository<Item> items = mapper.repository(Item.class);

    items.save(new Item("RX", 4800));

    assertThat(items.find("RX")).contains(new Item("RX", 4800));
  }

  @Test
  void anOfferExpires(Mapper mapper, LocalCluster cluster) {
    Repository<Item> items = mapper.repository(Item.class);
    items.with(Ttl.of(Duration.ofDays(7))).save(new Item("SALE", 100));
    assertThat(items.find("SALE")).isPresent();

    cluster.advanceClock(Duration.ofDays(8));

    assertThat(items.find("SALE")).isEmpty();
  }

  @Test
  void aQuorumOutlivesOneNode(Mapper mapper, LocalCluster cluster) {
    Repository<Item> items = mapper.repository(Item.class);
    items.save(new Item("RX", 4800));

    cluster.node(2).stop();

    assertThat(items.find("RX")).isPresent();
    assertThatThrownBy(() -> items.with(ConsistencyLevel.ALL).find("RX"))
        .isInstanceOf(UnavailableException.class);
  }

  @Test
  void aCutLinkRefusesAllUntilItHeals(Mapper mapper, LocalCluster cluster) {
    Repository<Item> items = mapper.repository(Item.class).with(ConsistencyLevel.ALL);

    cluster.isolate(2);
    assertThatThrownBy(() -> items.save(new Item("RX", 1)))
        .isInstanceOf(UnavailableException.class);

    cluster.heal();
    items.save(new Item("RX", 2));
    assertThat(items.find("RX")).contains(new Item("RX", 2));
  }
}
