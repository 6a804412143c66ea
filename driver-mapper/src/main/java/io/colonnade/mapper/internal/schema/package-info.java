/**
 * The tables and types that entities need, and how a keyspace is checked or brought up to them. It
 * uses {@code model}.
 */
@NullMarked
package io.colonnade.mapper.internal.schema;

import org.jspecify.annotations.NullMarked;
