/**
 * The fast lane: what the mapper, the column API and the object store build on. Values are bound as
 * bytes and rows are read as bytes, with codecs that the caller has resolved beforehand. Start from
 * {@link io.colonnade.driver.internal.lane.Engine}. It uses the API and {@code codec}.
 */
@NullMarked
package io.colonnade.driver.internal.lane;

import org.jspecify.annotations.NullMarked;
