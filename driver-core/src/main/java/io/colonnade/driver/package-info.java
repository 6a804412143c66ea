/**
 * The driver's API. Start from {@link io.colonnade.driver.Session}.
 *
 * <p>{@code Session}, {@code SessionBuilder} and {@code Keyspace} are the facade, and the only
 * types here that refer to the packages below this one.
 */
@NullMarked
package io.colonnade.driver;

import org.jspecify.annotations.NullMarked;
