package io.colonnade.mapper.internal.dao;

import io.colonnade.driver.Options;
import org.jspecify.annotations.Nullable;

/** What one method of a DAO does. */
@FunctionalInterface
interface DaoCall {
  /**
   * Makes the call.
   *
   * @param values the arguments, without any trailing options
   * @param options those options
   */
  @Nullable Object invoke(Object[] values, Options options);
}
