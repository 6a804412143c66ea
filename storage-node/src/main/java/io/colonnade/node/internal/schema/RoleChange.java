package io.colonnade.node.internal.schema;

import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Sets;
import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.protocol.error.CqlException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Changes a role or its permissions. No change ever carries a password, only its hash. */
public sealed interface RoleChange extends SchemaChange {

  /** Creates a role, and gives the role {@code creator}, if any, every permission on it. */
  record Create(
      String role,
      boolean ifNotExists,
      boolean superuser,
      boolean canLogin,
      @Nullable String passwordHash,
      @Nullable String creator)
      implements RoleChange {

    @Override
    public Schema applyTo(Schema schema, long epoch) {
      if (schema.roles().get(role) != null) {
        if (ifNotExists) {
          return schema;
        }
        throw CqlException.invalid("Role " + role + " already exists");
      }
      Role created =
          new Role(
              role,
              superuser,
              canLogin,
              passwordHash,
              ImmutableSortedSet.of(),
              ImmutableSortedSet.of());
      return schema.with(schema.roles().with(created).withOwner(creator, Resource.role(role)));
    }

    @Override
    public void writeTo(BinaryWriter out) {
      out.writeString(role)
          .writeBoolean(ifNotExists)
          .writeBoolean(superuser)
          .writeBoolean(canLogin);
      Binary.writeOptional(passwordHash, out);
      Binary.writeOptional(creator, out);
    }

    static Create readFrom(BinaryReader in) {
      return new Create(
          in.readString(),
          in.readBoolean(),
          in.readBoolean(),
          in.readBoolean(),
          Binary.readOptionalString(in),
          Binary.readOptionalString(in));
    }

    @Override
    public String toString() {
      return "Create role " + role;
    }
  }

  /** Replaces the attributes that are not null. */
  record Alter(
      String role,
      boolean ifExists,
      @Nullable Boolean superuser,
      @Nullable Boolean canLogin,
      @Nullable String passwordHash)
      implements RoleChange {

    @Override
    public Schema applyTo(Schema schema, long epoch) {
      if (ifExists && schema.roles().get(role) == null) {
        return schema;
      }
      Role old = schema.roles().require(role);
      Role altered =
          new Role(
              role,
              Objects.requireNonNullElse(superuser, old.superuser()),
              Objects.requireNonNullElse(canLogin, old.canLogin()),
              passwordHash != null ? passwordHash : old.passwordHash(),
              old.memberOf(),
              old.grants());
      return schema.with(schema.roles().with(altered));
    }

    @Override
    public void writeTo(BinaryWriter out) {
      Binary.writeOptional(superuser, out.writeString(role).writeBoolean(ifExists));
      Binary.writeOptional(canLogin, out);
      Binary.writeOptional(passwordHash, out);
    }

    static Alter readFrom(BinaryReader in) {
      return new Alter(
          in.readString(),
          in.readBoolean(),
          Binary.readOptionalBoolean(in),
          Binary.readOptionalBoolean(in),
          Binary.readOptionalString(in));
    }

    @Override
    public String toString() {
      return "Alter role " + role;
    }
  }

  /** Drops a role, its memberships, and the permissions on it. */
  record Drop(String role, boolean ifExists) implements RoleChange {
    @Override
    public Schema applyTo(Schema schema, long epoch) {
      if (ifExists && schema.roles().get(role) == null) {
        return schema;
      }
      return schema.with(schema.roles().without(schema.roles().require(role).name()));
    }

    @Override
    public void writeTo(BinaryWriter out) {
      out.writeString(role).writeBoolean(ifExists);
    }

    static Drop readFrom(BinaryReader in) {
      return new Drop(in.readString(), in.readBoolean());
    }
  }

  /** Grants {@code role} to {@code grantee}, or revokes it. */
  record SetMembership(String role, String grantee, boolean granted) implements RoleChange {
    @Override
    public Schema applyTo(Schema schema, long epoch) {
      Roles roles = schema.roles();
      Set<String> group = Set.of(roles.require(role).name());
      Role member = roles.require(grantee);
      if (granted && roles.withInherited(grantee).containsKey(role)) {
        throw CqlException.invalid(grantee + " already has the role " + role);
      }
      if (granted && roles.withInherited(role).containsKey(grantee)) {
        throw CqlException.invalid(
            role + " has the role " + grantee + ", so the grant would make a cycle");
      }
      if (!granted && !member.memberOf().contains(role)) {
        throw CqlException.invalid(grantee + " was not granted the role " + role);
      }
      Set<String> memberOf =
          granted
              ? Sets.union(member.memberOf(), group)
              : Sets.difference(member.memberOf(), group);
      return schema.with(roles.with(member.withMemberOf(memberOf)));
    }

    @Override
    public void writeTo(BinaryWriter out) {
      out.writeString(role).writeString(grantee).writeBoolean(granted);
    }

    static SetMembership readFrom(BinaryReader in) {
      return new SetMembership(in.readString(), in.readString(), in.readBoolean());
    }
  }

  /** Gives {@code grants} to a role, or takes them away. */
  record SetPermissions(String role, List<Grant> grants, boolean granted) implements RoleChange {
    @Override
    public Schema applyTo(Schema schema, long epoch) {
      Role old = schema.roles().require(role);
      grants.forEach(grant -> schema.requireResource(grant.resource()));
      Set<Grant> named = Set.copyOf(grants);
      Set<Grant> held =
          granted ? Sets.union(old.grants(), named) : Sets.difference(old.grants(), named);
      return schema.with(schema.roles().with(old.withGrants(held)));
    }

    @Override
    public void writeTo(BinaryWriter out) {
      out.writeString(role).writeList(grants, Grant::writeTo).writeBoolean(granted);
    }

    static SetPermissions readFrom(BinaryReader in) {
      return new SetPermissions(in.readString(), in.readList(Grant::readFrom), in.readBoolean());
    }
  }
}
