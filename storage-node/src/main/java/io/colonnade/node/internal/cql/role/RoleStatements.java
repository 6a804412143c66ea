package io.colonnade.node.internal.cql.role;

import com.google.common.collect.Sets;
import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.cluster.MetadataChange;
import io.colonnade.node.internal.cql.parse.CqlParser.AlterRoleContext;
import io.colonnade.node.internal.cql.parse.CqlParser.AlterUserContext;
import io.colonnade.node.internal.cql.parse.CqlParser.CreateRoleContext;
import io.colonnade.node.internal.cql.parse.CqlParser.CreateUserContext;
import io.colonnade.node.internal.cql.parse.CqlParser.DefinitionContext;
import io.colonnade.node.internal.cql.parse.CqlParser.DropRoleContext;
import io.colonnade.node.internal.cql.parse.CqlParser.GrantPermissionsContext;
import io.colonnade.node.internal.cql.parse.CqlParser.GrantRoleContext;
import io.colonnade.node.internal.cql.parse.CqlParser.PermissionsContext;
import io.colonnade.node.internal.cql.parse.CqlParser.RevokePermissionsContext;
import io.colonnade.node.internal.cql.parse.CqlParser.RevokeRoleContext;
import io.colonnade.node.internal.cql.parse.CqlParser.RoleNameContext;
import io.colonnade.node.internal.cql.statement.Access;
import io.colonnade.node.internal.cql.statement.Execution;
import io.colonnade.node.internal.cql.statement.Statement;
import io.colonnade.node.internal.cql.system.SystemTables;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.schema.Grant;
import io.colonnade.node.internal.schema.Permission;
import io.colonnade.node.internal.schema.Resource;
import io.colonnade.node.internal.schema.RoleChange;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.message.Result;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Plans the statements on roles, under Cassandra's rules of who may run which. */
public final class RoleStatements {
  private final Cluster cluster;
  private final Executor background;
  private final PasswordHasher hasher;

  /** Passwords are hashed on {@code background}. */
  public RoleStatements(Cluster cluster, Executor background, PasswordHasher hasher) {
    this.cluster = cluster;
    this.background = background;
    this.hasher = hasher;
  }

  /** Plans a statement on roles or permissions. */
  public Statement plan(DefinitionContext definition, @Nullable String keyspace) {
    if (definition instanceof CreateRoleContext role) {
      return create(
          role.roleName(), role.ifNotExists() != null, RoleAttributes.of(role.roleOption()), false);
    } else if (definition instanceof CreateUserContext user) {
      return create(
          user.roleName(), user.ifNotExists() != null, RoleAttributes.of(user.userOptions()), true);
    } else if (definition instanceof AlterRoleContext role) {
      return alter(role.roleName(), role.ifExists() != null, RoleAttributes.of(role.roleOption()));
    } else if (definition instanceof AlterUserContext user) {
      return alter(user.roleName(), user.ifExists() != null, RoleAttributes.of(user.userOptions()));
    } else if (definition instanceof DropRoleContext drop) {
      return drop(RoleSyntax.role(drop.roleName()), drop.ifExists() != null);
    } else if (definition instanceof GrantRoleContext grant) {
      return setMembership(RoleSyntax.role(grant.role), RoleSyntax.role(grant.grantee), true);
    } else if (definition instanceof RevokeRoleContext revoke) {
      return setMembership(RoleSyntax.role(revoke.role), RoleSyntax.role(revoke.grantee), false);
    } else if (definition instanceof GrantPermissionsContext grant) {
      return setPermissions(
          grant.permissions(),
          RoleSyntax.resource(grant.resource(), keyspace),
          grant.roleName(),
          true);
    } else if (definition instanceof RevokePermissionsContext revoke) {
      return setPermissions(
          revoke.permissions(),
          RoleSyntax.resource(revoke.resource(), keyspace),
          revoke.roleName(),
          false);
    }
    return RoleListings.plan(definition, keyspace);
  }

  private Statement create(
      RoleNameContext name,
      boolean ifNotExists,
      RoleAttributes attributes,
      boolean loginByDefault) {
    String role = RoleSyntax.role(name);
    boolean superuser = Objects.requireNonNullElse(attributes.superuser(), false);
    boolean canLogin = Objects.requireNonNullElse(attributes.canLogin(), loginByDefault);
    return new RoleStatement(
        access -> {
          access.require(Permission.CREATE, Resource.ALL_ROLES);
          requireSuperuserIf(superuser, access, "create a superuser");
        },
        (execution, caller) ->
            proposeWithHash(
                execution,
                attributes,
                hash ->
                    new RoleChange.Create(role, ifNotExists, superuser, canLogin, hash, caller)));
  }

  private Statement alter(RoleNameContext name, boolean ifExists, RoleAttributes attributes) {
    String role = RoleSyntax.role(name);
    if (attributes.isEmpty()) {
      throw CqlException.invalid(
          "Say what to alter: PASSWORD, HASHED PASSWORD, LOGIN or SUPERUSER");
    }
    return new RoleStatement(
        access -> authorizeAlter(access, role, attributes),
        (execution, caller) ->
            proposeWithHash(
                execution,
                attributes,
                hash ->
                    new RoleChange.Alter(
                        role, ifExists, attributes.superuser(), attributes.canLogin(), hash)));
  }

  private static void authorizeAlter(Access access, String role, RoleAttributes attributes) {
    if (attributes.superuser() != null
        && access.roles().withInherited(access.role()).containsKey(role)) {
      throw CqlException.unauthorized(
          "A role cannot change the superuser status of itself, or of a role that it has");
    }
    requireSuperuserIf(attributes.superuser() != null, access, "change who is a superuser");
    // Whoever sets a superuser's password can log in as that superuser.
    requireSuperuserIf(access.roles().isSuperuser(role), access, "alter a superuser");
    if (role.equals(access.role())) {
      requireSuperuserIf(
          attributes.canLogin() != null, access, "change more of itself than its password");
    } else {
      access.require(Permission.ALTER, Resource.role(role));
    }
  }

  private Statement drop(String role, boolean ifExists) {
    return new RoleStatement(
        access -> {
          access.require(Permission.DROP, Resource.role(role));
          requireSuperuserIf(access.roles().isSuperuser(role), access, "drop a superuser");
        },
        (execution, caller) -> {
          if (caller.equals(role)) {
            throw CqlException.invalid(
                "Role " + role + " cannot be dropped by a client that is logged in as it");
          }
          propose(execution, new RoleChange.Drop(role, ifExists));
        });
  }

  private Statement setMembership(String role, String grantee, boolean granted) {
    return new RoleStatement(
        access -> {
          access.require(Permission.AUTHORIZE, Resource.role(role));
          requireSuperuserIf(
              access.roles().isSuperuser(role), access, "grant or revoke a superuser role");
        },
        (execution, caller) ->
            propose(execution, new RoleChange.SetMembership(role, grantee, granted)));
  }

  private Statement setPermissions(
      PermissionsContext named, Resource resource, RoleNameContext name, boolean granted) {
    String role = RoleSyntax.role(name);
    List<Grant> grants =
        Sets.intersection(RoleSyntax.permissions(named), resource.applicablePermissions()).stream()
            .map(permission -> new Grant(resource, permission))
            .toList();
    if (grants.isEmpty()) {
      throw CqlException.syntax(
          "The permissions on " + resource + " are " + resource.applicablePermissions());
    }
    return new RoleStatement(
        access -> {
          access.require(Permission.AUTHORIZE, resource);
          grants.forEach(grant -> access.require(grant.permission(), resource));
        },
        (execution, caller) -> {
          boolean system =
              resource.isWithin(Resource.ALL_KEYSPACES) && SystemTables.isReserved(resource.name());
          if (system) {
            execution.warn(
                "Nothing changed: who may read a system table does not depend on grants");
          }
          propose(
              execution, new RoleChange.SetPermissions(role, system ? List.of() : grants, granted));
        });
  }

  private static void requireSuperuserIf(boolean needed, Access access, String deed) {
    if (needed && !access.roles().isSuperuser(access.role())) {
      throw CqlException.unauthorized(
          "Role " + access.role() + " is not a superuser, and so cannot " + deed);
    }
  }

  private void proposeWithHash(
      Execution execution,
      RoleAttributes attributes,
      Function<@Nullable String, RoleChange> change) {
    if (!attributes.hasPassword()) {
      propose(execution, change.apply(null));
      return;
    }
    Loop loop = execution.client().loop();
    background.execute(
        () -> {
          try {
            RoleChange hashed = change.apply(attributes.passwordHash(hasher));
            loop.execute(() -> propose(execution, hashed));
          } catch (RuntimeException e) {
            loop.execute(() -> execution.onFailure(CqlException.from(e)));
          }
        });
  }

  private void propose(Execution execution, RoleChange change) {
    cluster.propose(
        execution.client().loop(),
        new MetadataChange.AlterSchema(change),
        execution.then(changed -> execution.onSuccess(Result.Done.INSTANCE)));
  }
}
