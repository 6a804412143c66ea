package io.colonnade.spring.shop;

import io.colonnade.mapper.ColumnFamily;
import io.colonnade.mapper.Json;
import io.colonnade.mapper.Key;

@ColumnFamily
public record Item(@Key String code, Price price, @Json Specs specs) {
  public record Price(long yen) {}

  public record Specs(String modelName) {}
}
