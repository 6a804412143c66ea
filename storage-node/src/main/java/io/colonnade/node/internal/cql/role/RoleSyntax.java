package io.colonnade.node.internal.cql.role;

import io.colonnade.node.internal.cql.parse.CqlParser.AllKeyspacesResourceContext;
import io.colonnade.node.internal.cql.parse.CqlParser.AllRolesResourceContext;
import io.colonnade.node.internal.cql.parse.CqlParser.AllTablesResourceContext;
import io.colonnade.node.internal.cql.parse.CqlParser.KeyspaceResourceContext;
import io.colonnade.node.internal.cql.parse.CqlParser.PermissionsContext;
import io.colonnade.node.internal.cql.parse.CqlParser.QualifiedNameContext;
import io.colonnade.node.internal.cql.parse.CqlParser.ResourceContext;
import io.colonnade.node.internal.cql.parse.CqlParser.RoleNameContext;
import io.colonnade.node.internal.cql.parse.CqlParser.RoleResourceContext;
import io.colonnade.node.internal.cql.parse.CqlParser.TableResourceContext;
import io.colonnade.node.internal.cql.parse.Names;
import io.colonnade.node.internal.cql.statement.Keyspaces;
import io.colonnade.node.internal.schema.Permission;
import io.colonnade.node.internal.schema.Resource;
import io.colonnade.protocol.error.CqlException;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads role names, resources and permissions out of a parse tree. */
final class RoleSyntax {
  private static final int MAX_NAME_LENGTH = 1024;

  private RoleSyntax() {}

  static String role(RoleNameContext name) {
    String role = name.name() != null ? Names.of(name.name()) : Names.content(name.getStart());
    if (role.isEmpty() || role.length() > MAX_NAME_LENGTH) {
      throw CqlException.invalid(
          "The name of a role must have 1 to " + MAX_NAME_LENGTH + " characters");
    }
    return role;
  }

  static Resource resource(ResourceContext resource, @Nullable String keyspace) {
    if (resource instanceof AllKeyspacesResourceContext) {
      return Resource.ALL_KEYSPACES;
    } else if (resource instanceof KeyspaceResourceContext named) {
      return Resource.keyspace(Names.of(named.name()));
    } else if (resource instanceof AllTablesResourceContext named) {
      return Resource.allTables(Names.of(named.name()));
    } else if (resource instanceof TableResourceContext named) {
      QualifiedNameContext table = named.qualifiedName();
      return Resource.table(Keyspaces.of(table, keyspace), Names.of(table.local));
    } else if (resource instanceof AllRolesResourceContext) {
      return Resource.ALL_ROLES;
    } else if (resource instanceof RoleResourceContext named) {
      return Resource.role(role(named.roleName()));
    }
    throw CqlException.invalid("Permissions on user functions and on MBeans are not supported");
  }

  /** Those named that the node has. The rest are for features that it leaves out. */
  static Set<Permission> permissions(PermissionsContext permissions) {
    Set<Permission> named = EnumSet.allOf(Permission.class);
    if (permissions.ALL() == null) {
      List<String> words =
          permissions.permission().stream()
              .map(word -> word.getText().toUpperCase(Locale.ROOT))
              .toList();
      named.removeIf(permission -> !words.contains(permission.name()));
    }
    return named;
  }
}
