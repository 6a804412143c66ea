/**
 * The column API: rows of named, timestamped columns, with no class and no declared columns. Start
 * from {@link io.colonnade.driver.Keyspace#family}. It is built on the driver's fast lane.
 */
@NullMarked
package io.colonnade.driver.columns;

import org.jspecify.annotations.NullMarked;
