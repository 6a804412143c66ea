package io.colonnade.node.internal.cql.ddl;

import io.colonnade.node.internal.cql.parse.CqlParser.NameContext;
import io.colonnade.node.internal.cql.parse.CqlParser.QualifiedNameContext;
import io.colonnade.node.internal.cql.parse.CqlParser.RenamingContext;
import io.colonnade.node.internal.cql.parse.CqlParser.TypeContext;
import io.colonnade.node.internal.cql.parse.Names;
import io.colonnade.node.internal.cql.parse.Syntax;
import io.colonnade.node.internal.cql.parse.TypeResolver;
import io.colonnade.node.internal.cql.statement.Keyspaces;
import io.colonnade.node.internal.schema.Grant;
import io.colonnade.node.internal.schema.Permission;
import io.colonnade.node.internal.schema.Resource;
import io.colonnade.protocol.message.Result;
import io.colonnade.protocol.message.SchemaChange;
import io.colonnade.protocol.message.SchemaChange.Kind;
import io.colonnade.protocol.message.SchemaChange.Target;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.UserType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The table or type that a statement is about. */
record ElementName(String keyspace, String name) {
  /** The protocol counts a name's bytes in 16 bits, and a character takes up to three. */
  private static final int MAX_NAME_LENGTH = 0xFFFF / 3;

  static ElementName of(QualifiedNameContext name, @Nullable String currentKeyspace) {
    return new ElementName(Keyspaces.of(name, currentKeyspace), Names.of(name.local));
  }

  /** The name of a new column, field or type. */
  static String declared(NameContext name) {
    String text = Names.of(name);
    if (text.isEmpty() || text.length() > MAX_NAME_LENGTH) {
      throw Syntax.error(name, "a name must have 1 to " + MAX_NAME_LENGTH + " characters");
    }
    return text;
  }

  /** Each old name with its new one. */
  static Map<String, String> renamings(List<RenamingContext> renamings) {
    Map<String, String> names = new LinkedHashMap<>();
    renamings.forEach(renaming -> names.put(Names.of(renaming.from), declared(renaming.to)));
    return names;
  }

  /** Reads a type. Its user types are only named here; the log looks them up when it applies. */
  CqlType resolve(TypeContext type) {
    return new TypeResolver(
            keyspace, user -> new UserType(keyspace, user, List.of(), List.of(), false))
        .resolve(type);
  }

  Grant onTable(Permission permission) {
    return new Grant(Resource.table(keyspace, name), permission);
  }

  Grant onAllTables(Permission permission) {
    return new Grant(Resource.allTables(keyspace), permission);
  }

  Result result(Kind kind, Target target) {
    return new Result.SchemaChanged(new SchemaChange(kind, target, keyspace, name));
  }

  @Override
  public String toString() {
    return keyspace + "." + name;
  }
}
