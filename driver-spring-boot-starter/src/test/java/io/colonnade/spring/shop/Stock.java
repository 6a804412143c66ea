package io.colonnade.spring.shop;

import io.colonnade.mapper.Key;
import io.colonnade.mapper.SuperColumnFamily;
import io.colonnade.mapper.SuperColumnName;

/** A second entity, so that injection has to choose by type. */
@SuperColumnFamily
public record Stock(@Key String item, @SuperColumnName String warehouse, int quantity) {}
