package io.colonnade.examples.shop;

import io.colonnade.mapper.Key;
import io.colonnade.mapper.SuperColumnFamily;
import io.colonnade.mapper.SuperColumnName;

/** A super column as the second half of a key: one entity for each item and warehouse. */
@SuperColumnFamily("stock")
record Stock(@Key String item, @SuperColumnName String warehouse, int quantity) {}
