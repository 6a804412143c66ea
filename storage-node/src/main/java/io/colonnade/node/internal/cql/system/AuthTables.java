package io.colonnade.node.internal.cql.system;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import io.colonnade.node.internal.cql.statement.Access;
import io.colonnade.node.internal.schema.Grant;
import io.colonnade.node.internal.schema.Permission;
import io.colonnade.node.internal.schema.Resource;
import io.colonnade.node.internal.schema.Role;
import io.colonnade.node.internal.schema.Roles;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/**
 * The roles, as {@code system_auth} shows them. cqlsh looks that keyspace up before it prints the
 * answer to a {@code LIST} statement. Password hashes are never shown.
 */
record AuthTables(Supplier<Roles> roles) {
  List<SystemTable> tables() {
    return List.of(
        SystemTable.define(SystemTables.AUTH, "roles", "Users and groups")
            .key("role text")
            .columns(
                "can_login boolean",
                "is_superuser boolean",
                "member_of set<text>",
                "salted_hash text")
            .rowsLater(forEachRole(AuthTables::addRole)),
        SystemTable.define(SystemTables.AUTH, "role_members", "Who was granted each role")
            .key("role text", "member text")
            .rowsLater(forEachRole(AuthTables::addMemberships)),
        SystemTable.define(SystemTables.AUTH, "role_permissions", "What each role was granted")
            .key("role text", "resource text")
            .columns("permissions set<text>")
            .rowsLater(forEachRole(AuthTables::addPermissions)));
  }

  private SystemTable.Source forEachRole(BiConsumer<RowList, Role> writer) {
    return (execution, rows, done) -> {
      Roles current = roles.get();
      String reader = execution.client().role();
      if (reader != null) {
        new Access(current, reader).require(Permission.SELECT, Resource.ALL_KEYSPACES);
      }
      current.all().forEach(role -> writer.accept(rows, role));
      done.run();
    };
  }

  private static void addRole(RowList rows, Role role) {
    rows.add(role.name())
        .set("can_login", role.canLogin())
        .set("is_superuser", role.superuser())
        .set("member_of", role.memberOf().isEmpty() ? null : role.memberOf());
  }

  private static void addMemberships(RowList rows, Role role) {
    role.memberOf().forEach(group -> rows.add(group, role.name()));
  }

  private static void addPermissions(RowList rows, Role role) {
    role.grants().stream()
        .collect(groupingBy(Grant::resource, mapping(Grant::permission, toList())))
        .forEach(
            (resource, held) -> rows.add(role.name(), resource.path()).set("permissions", held));
  }
}
