/**
 * From objects to bound statements: snapshots, their differences, and the CQL that writes them. It
 * sends nothing, and uses {@code model} and the driver's fast lane.
 */
@NullMarked
package io.colonnade.mapper.internal.write;

import org.jspecify.annotations.NullMarked;
