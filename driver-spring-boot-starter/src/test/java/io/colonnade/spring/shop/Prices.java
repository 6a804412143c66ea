package io.colonnade.spring.shop;

import io.colonnade.mapper.Query;
import java.util.Optional;

/**
 * Names a table but no entity, so it can be checked only once the repositories have made their
 * tables.
 */
public interface Prices {
  @Query("SELECT price FROM {keyspace}.item WHERE code = ?")
  Optional<Long> of(String code);
}
