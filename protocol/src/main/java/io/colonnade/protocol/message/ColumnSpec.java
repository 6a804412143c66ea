package io.colonnade.protocol.message;

import io.colonnade.protocol.types.CqlType;

/** A column of a result, or a variable of a prepared statement. */
public record ColumnSpec(String keyspace, String table, String name, CqlType type) {}
