package io.colonnade.examples.shop;

import io.colonnade.mapper.ColumnFamily;
import io.colonnade.mapper.DynamicColumns;
import io.colonnade.mapper.Key;
import java.util.Map;

/** A column family. Each item has the columns that it needs, and none is declared first. */
@ColumnFamily("item")
record Item(@Key String code, String name, int price, @DynamicColumns Map<String, String> extra) {
  Item withPrice(int newPrice) {
    return new Item(code, name, newPrice, extra);
  }
}
