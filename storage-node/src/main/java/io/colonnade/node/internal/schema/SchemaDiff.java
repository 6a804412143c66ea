package io.colonnade.node.internal.schema;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Sets;
import io.colonnade.protocol.types.UserType;
import java.util.ArrayList;
import java.util.List;

/**
 * One difference between two schemas that a client can see, as schema events report it.
 *
 * @param name the table or type; empty for a keyspace
 */
public record SchemaDiff(Change change, Target target, String keyspace, String name) {
  /** What happened, under the protocol's name for it. */
  public enum Change {
    CREATED,
    UPDATED,
    DROPPED
  }

  /** What it happened to, under the protocol's name for it. */
  public enum Target {
    KEYSPACE,
    TABLE,
    TYPE
  }

  /** The differences, in an order that a client can follow: nothing is used before it exists. */
  public static List<SchemaDiff> between(Schema before, Schema after) {
    List<SchemaDiff> diffs = new ArrayList<>();
    for (Keyspace old : before.keyspaces()) {
      if (after.keyspace(old.name()) == null) {
        addContents(old, emptied(old), diffs);
        diffs.add(new SchemaDiff(Change.DROPPED, Target.KEYSPACE, old.name(), ""));
      }
    }
    for (Keyspace now : after.keyspaces()) {
      Keyspace old = before.keyspace(now.name());
      if (old == null) {
        diffs.add(new SchemaDiff(Change.CREATED, Target.KEYSPACE, now.name(), ""));
      } else if (!old.replication().equals(now.replication())
          || old.durableWrites() != now.durableWrites()) {
        diffs.add(new SchemaDiff(Change.UPDATED, Target.KEYSPACE, now.name(), ""));
      }
      addContents(old == null ? emptied(now) : old, now, diffs);
    }
    return diffs;
  }

  private static Keyspace emptied(Keyspace keyspace) {
    return keyspace.withTables(ImmutableSortedMap.of()).withTypes(ImmutableSortedMap.of());
  }

  private static void addContents(Keyspace old, Keyspace now, List<SchemaDiff> diffs) {
    String keyspace = now.name();
    for (String table : Sets.difference(old.tables().keySet(), now.tables().keySet())) {
      diffs.add(new SchemaDiff(Change.DROPPED, Target.TABLE, keyspace, table));
    }
    for (String type : Sets.difference(old.types().keySet(), now.types().keySet())) {
      diffs.add(new SchemaDiff(Change.DROPPED, Target.TYPE, keyspace, type));
    }
    for (UserType type : now.typesInDependencyOrder()) {
      UserType was = old.type(type.name());
      if (!type.equals(was)) {
        diffs.add(
            new SchemaDiff(
                was == null ? Change.CREATED : Change.UPDATED, Target.TYPE, keyspace, type.name()));
      }
    }
    for (Table table : now.tables().values()) {
      Table was = old.table(table.name());
      if (was == null || !looksTheSame(was, table)) {
        diffs.add(
            new SchemaDiff(
                was == null ? Change.CREATED : Change.UPDATED,
                Target.TABLE,
                keyspace,
                table.name()));
      }
    }
  }

  static boolean looksTheSame(Table old, Table now) {
    return old.id().equals(now.id())
        && old.columns().equals(now.columns())
        && old.options().equals(now.options())
        && old.droppedColumns().equals(now.droppedColumns());
  }
}
