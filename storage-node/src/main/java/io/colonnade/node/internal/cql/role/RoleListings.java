package io.colonnade.node.internal.cql.role;

import static io.colonnade.protocol.types.NativeType.BOOLEAN;
import static io.colonnade.protocol.types.NativeType.TEXT;

import io.colonnade.node.internal.cql.parse.CqlParser.DefinitionContext;
import io.colonnade.node.internal.cql.parse.CqlParser.ListPermissionsContext;
import io.colonnade.node.internal.cql.parse.CqlParser.ListRolesContext;
import io.colonnade.node.internal.cql.parse.CqlParser.ListUsersContext;
import io.colonnade.node.internal.cql.parse.CqlParser.RoleNameContext;
import io.colonnade.node.internal.cql.statement.Access;
import io.colonnade.node.internal.cql.statement.Execution;
import io.colonnade.node.internal.cql.statement.Statement;
import io.colonnade.node.internal.cql.system.Listing;
import io.colonnade.node.internal.schema.Grant;
import io.colonnade.node.internal.schema.Permission;
import io.colonnade.node.internal.schema.Resource;
import io.colonnade.node.internal.schema.Role;
import io.colonnade.node.internal.schema.Roles;
import io.colonnade.protocol.message.Result;
import io.colonnade.protocol.types.MapType;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code LIST ROLES}, {@code LIST USERS} and {@code LIST PERMISSIONS}, in Cassandra's shapes. */
final class RoleListings {
  private static final String KEYSPACE = "system_auth";
  private static final String ALL_DATACENTERS = "ALL";

  private static final Listing ROLES =
      Listing.of(KEYSPACE, "roles")
          .with("role", TEXT)
          .with("super", BOOLEAN)
          .with("login", BOOLEAN)
          .with("options", new MapType(TEXT, TEXT, true))
          .with("datacenters", TEXT);
  private static final Listing USERS =
      Listing.of(KEYSPACE, "users")
          .with("name", TEXT)
          .with("super", BOOLEAN)
          .with("datacenters", TEXT);
  private static final Listing PERMISSIONS =
      Listing.of(KEYSPACE, "permissions")
          .with("role", TEXT)
          .with("username", TEXT)
          .with("resource", TEXT)
          .with("permission", TEXT);

  private RoleListings() {}

  static Statement plan(DefinitionContext definition, @Nullable String keyspace) {
    if (definition instanceof ListRolesContext list) {
      return listRoles(subject(list.roleName()), list.NORECURSIVE() == null);
    } else if (definition instanceof ListUsersContext) {
      return new RoleStatement(access -> {}, RoleListings::listUsers);
    }
    return listPermissions((ListPermissionsContext) definition, keyspace);
  }

  private static @Nullable String subject(@Nullable RoleNameContext name) {
    return name == null ? null : RoleSyntax.role(name);
  }

  private static Statement listRoles(@Nullable String subject, boolean recursive) {
    return new RoleStatement(
        access -> {
          if (subject != null && !has(access, subject)) {
            access.require(Permission.DESCRIBE, Resource.ALL_ROLES);
          }
        },
        (execution, caller) -> {
          Roles roles = execution.schema().roles();
          Collection<Role> listed =
              subject == null
                  ? visible(roles, caller, recursive)
                  : grantedTo(roles, subject, recursive);
          answer(
              execution,
              ROLES,
              listed.stream()
                  .map(
                      role ->
                          List.of(
                              role.name(),
                              role.superuser(),
                              role.canLogin(),
                              Map.of(),
                              ALL_DATACENTERS)));
        });
  }

  private static void listUsers(Execution execution, String caller) {
    Roles roles = execution.schema().roles();
    answer(
        execution,
        USERS,
        visible(roles, caller, true).stream()
            .filter(Role::canLogin)
            .map(role -> List.of(role.name(), roles.isSuperuser(role.name()), ALL_DATACENTERS)));
  }

  private static Statement listPermissions(ListPermissionsContext list, @Nullable String keyspace) {
    String subject = subject(list.roleName());
    Set<Permission> permissions = RoleSyntax.permissions(list.permissions());
    Resource resource =
        list.resource() == null ? null : RoleSyntax.resource(list.resource(), keyspace);
    boolean withParents = list.NORECURSIVE() == null;
    Predicate<Grant> wanted =
        grant ->
            permissions.contains(grant.permission())
                && (resource == null
                    || (withParents
                        ? resource.isWithin(grant.resource())
                        : resource.equals(grant.resource())));
    return new RoleStatement(
        access -> {
          if (subject == null || !has(access, subject)) {
            access.require(
                Permission.DESCRIBE, subject == null ? Resource.ALL_ROLES : Resource.role(subject));
          }
        },
        (execution, caller) -> {
          if (resource != null) {
            execution.schema().requireResource(resource);
          }
          Roles roles = execution.schema().roles();
          Collection<Role> listed = subject == null ? roles.all() : grantedTo(roles, subject, true);
          answer(execution, PERMISSIONS, listed.stream().flatMap(role -> grantRows(role, wanted)));
        });
  }

  private static Stream<List<?>> grantRows(Role role, Predicate<Grant> wanted) {
    return role.grants().stream()
        .filter(wanted)
        .map(grant -> List.of(role.name(), role.name(), grant.resource(), grant.permission()));
  }

  private static boolean has(Access access, String role) {
    return access.roles().withInherited(access.role()).containsKey(role);
  }

  private static Collection<Role> visible(Roles roles, String caller, boolean recursive) {
    return roles.permits(caller, Permission.DESCRIBE, Resource.ALL_ROLES)
        ? roles.all()
        : grantedTo(roles, caller, recursive);
  }

  private static Collection<Role> grantedTo(Roles roles, String name, boolean recursive) {
    Role subject = roles.require(name);
    return roles.withInherited(name).values().stream()
        .filter(
            role ->
                recursive || role.name().equals(name) || subject.memberOf().contains(role.name()))
        .toList();
  }

  private static void answer(Execution execution, Listing listing, Stream<List<?>> rows) {
    List<List<?>> all = rows.toList();
    execution.onSuccess(all.isEmpty() ? Result.Done.INSTANCE : listing.rows(all, null));
  }
}
