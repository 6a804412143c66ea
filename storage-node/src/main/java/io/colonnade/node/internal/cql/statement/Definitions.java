package io.colonnade.node.internal.cql.statement;

import io.colonnade.node.internal.cql.parse.CqlParser.DefinitionContext;
import org.jspecify.annotations.Nullable;

/** Plans the statements that define or describe schema, roles and permissions. */
public interface Definitions {
  /**
   * Checks what can be checked from the text alone.
   *
   * @param keyspace the one that names without a keyspace are in, if there is one
   */
  Statement prepare(DefinitionContext definition, @Nullable String keyspace);
}
