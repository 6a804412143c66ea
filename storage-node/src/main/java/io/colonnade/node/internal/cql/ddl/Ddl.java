package io.colonnade.node.internal.cql.ddl;

import io.colonnade.node.internal.cql.statement.Execution;
import io.colonnade.node.internal.schema.Grant;
import io.colonnade.node.internal.schema.Schema;
import io.colonnade.node.internal.schema.SchemaChange;
import io.colonnade.protocol.message.Result;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * What one schema statement needs, does and answers.
 *
 * @param result the answer if the schema did change
 * @param change makes the log entry, or throws if the statement is wrong in itself
 * @param moot whether {@code IF EXISTS} or {@code IF NOT EXISTS} leaves nothing to do in a schema
 */
record Ddl(
    String keyspace,
    Grant needs,
    Result result,
    Function<Execution, SchemaChange> change,
    Predicate<Schema> moot) {

  Ddl(String keyspace, Grant needs, Result result, Function<Execution, SchemaChange> change) {
    this(keyspace, needs, result, change, schema -> false);
  }
}
