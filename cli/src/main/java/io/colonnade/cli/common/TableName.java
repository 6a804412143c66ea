package io.colonnade.cli.common;

import io.colonnade.driver.KeyspaceSchema;
import io.colonnade.driver.Session;
import io.colonnade.driver.TableSchema;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** Finds a table from its name on a command line, where CQL's quotes are awkward to type. */
public final class TableName {
  private TableName() {}

  /** Takes {@code keyspace.table}, or {@code table} if the session has a keyspace. */
  public static TableSchema resolve(Session session, String name) {
    int dot = name.indexOf('.');
    String keyspaceName =
        dot >= 0
            ? name.substring(0, dot)
            : session
                .defaultKeyspace()
                .orElseThrow(
                    () -> CommandFailure.usage("Name the table as keyspace." + name + "."));
    KeyspaceSchema keyspace = session.schema(keyspace(session, keyspaceName)).orElseThrow();
    String table = among(keyspace.tables().keySet(), name.substring(dot + 1), "table");
    return keyspace.table(table).orElseThrow();
  }

  /** The exact name of a keyspace. */
  public static String keyspace(Session session, String name) {
    return among(session.keyspaceNames(), name, "keyspace");
  }

  private static String among(Collection<String> known, String given, String kind) {
    String bare = given.replace("\"", "");
    for (String name : List.of(bare, bare.toLowerCase(Locale.ROOT))) {
      if (known.contains(name)) {
        return name;
      }
    }
    throw new CommandFailure(
        "There is no %s named %s. There %s."
            .formatted(
                kind,
                bare,
                known.isEmpty() ? "is none at all" : "are: " + String.join(", ", known)));
  }
}
