package io.colonnade.node.internal.cql.statement;

import org.jspecify.annotations.Nullable;

/** The system keyspaces, which are not part of the {@link Schema}. */
public interface VirtualTables {
  boolean hasKeyspace(String keyspace);

  @Nullable VirtualTable table(String keyspace, String name);
}
