package io.colonnade.node.internal.schema;

import io.colonnade.node.internal.env.BinaryWriter;

/**
 * One entry of the metadata log. Whatever depends on the current schema, {@code IF NOT EXISTS}
 * included, is decided when the entry is applied, so concurrent changes cannot contradict each
 * other. Use {@link Schema#apply} and {@link SchemaCodec}, not the methods here.
 */
public sealed interface SchemaChange permits KeyspaceChange, TableChange, TypeChange, RoleChange {
  /** The changed schema, or {@code schema} itself if there is nothing to do. */
  Schema applyTo(Schema schema, long epoch);

  void writeTo(BinaryWriter out);
}
