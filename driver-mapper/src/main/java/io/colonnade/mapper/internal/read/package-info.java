/**
 * From result bytes to objects, and the queries that are read that way. It uses {@code model} and
 * the driver's fast lane.
 */
@NullMarked
package io.colonnade.mapper.internal.read;

import org.jspecify.annotations.NullMarked;
