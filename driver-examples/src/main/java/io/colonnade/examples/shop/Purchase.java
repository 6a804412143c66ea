package io.colonnade.examples.shop;

import io.colonnade.mapper.Key;
import io.colonnade.mapper.SuperColumnFamily;
import io.colonnade.mapper.SuperColumns;
import java.util.SortedMap;

/**
 * Super columns as a join: a purchase and its lines are written atomically and read in one request.
 */
@SuperColumnFamily("purchase")
record Purchase(@Key String id, String customer, @SuperColumns SortedMap<Integer, Line> lines) {
  record Line(String item, int quantity) {}
}
