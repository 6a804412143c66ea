package io.colonnade.node.internal.cql.statement;

import io.colonnade.node.internal.schema.Permission;
import io.colonnade.node.internal.schema.Resource;
import io.colonnade.node.internal.schema.Roles;
import io.colonnade.protocol.error.CqlException;

/** What a role may do. */
public record Access(Roles roles, String role) {
  public boolean permits(Permission permission, Resource resource) {
    return roles.permits(role, permission, resource);
  }

  /** Throws an unauthorized error unless the role has the permission. */
  public void require(Permission permission, Resource resource) {
    if (!permits(permission, resource)) {
      throw CqlException.unauthorized(
          "Role " + role + " has no " + permission + " permission on " + resource);
    }
  }
}
