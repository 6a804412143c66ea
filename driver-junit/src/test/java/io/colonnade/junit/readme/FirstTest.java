package io.colonnade.junit.readme;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.colonnade.junit.ColonnadeTest;
import io.colonnade.mapper.ColumnFamily;
import io.colonnade.mapper.Key;
import io.colonnade.mapper.Mapper;
import org.junit.jupiter.api.Test;

@ColonnadeTest
class FirstTest {
  @ColumnFamily("item")
  record Item(@Key String code, int price) {}

  @Test
  void findsWhatWasSaved(Mapper mapper) {
    mapper.repository(Item.class).save(new Item("RX", 4800));

    assertEquals(4800, mapper.repository(Item.class).find("RX").orElseThrow().price());
  }
}
