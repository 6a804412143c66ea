package io.colonnade.node.internal.cql.statement;

import static io.colonnade.protocol.error.CqlException.invalid;

import io.colonnade.node.internal.cql.parse.CqlParser.QualifiedNameContext;
import io.colonnade.node.internal.cql.parse.Names;
import org.jspecify.annotations.Nullable;

/** Settles which keyspace a name is in. */
public final class Keyspaces {
  private Keyspaces() {}

  /** The name's own keyspace, or else the current one. It is an error if there is neither. */
  public static String of(QualifiedNameContext name, @Nullable String current) {
    if (name.keyspace != null) {
      return Names.of(name.keyspace);
    }
    if (current == null) {
      throw invalid(
          "No keyspace is in use: write keyspace." + name.local.getText() + ", or run USE first");
    }
    return current;
  }
}
