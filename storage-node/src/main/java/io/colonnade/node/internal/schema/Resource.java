package io.colonnade.node.internal.schema;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Something that permissions are granted on. A grant covers all that is within its resource.
 *
 * @param name the keyspace or role, or empty
 * @param table the table, or empty
 */
public record Resource(Kind kind, String name, String table) implements Comparable<Resource> {
  public static final Resource ALL_KEYSPACES = new Resource(Kind.ALL_KEYSPACES, "", "");
  public static final Resource ALL_ROLES = new Resource(Kind.ALL_ROLES, "", "");

  private static final Comparator<Resource> ORDER =
      Comparator.comparing(Resource::path).thenComparing(Resource::kind);

  /** Stored by position. */
  public enum Kind {
    ALL_KEYSPACES,
    KEYSPACE,
    ALL_TABLES,
    TABLE,
    ALL_ROLES,
    ROLE
  }

  public static Resource keyspace(String keyspace) {
    return new Resource(Kind.KEYSPACE, keyspace, "");
  }

  /** The tables and types of a keyspace, but not the keyspace itself. */
  public static Resource allTables(String keyspace) {
    return new Resource(Kind.ALL_TABLES, keyspace, "");
  }

  public static Resource table(String keyspace, String table) {
    return new Resource(Kind.TABLE, keyspace, table);
  }

  public static Resource role(String role) {
    return new Resource(Kind.ROLE, role, "");
  }

  public @Nullable Resource parent() {
    return switch (kind) {
      case ALL_KEYSPACES, ALL_ROLES -> null;
      case KEYSPACE -> ALL_KEYSPACES;
      case ALL_TABLES -> keyspace(name);
      case TABLE -> allTables(name);
      case ROLE -> ALL_ROLES;
    };
  }

  /** Whether this is {@code other}, or part of it. */
  public boolean isWithin(Resource other) {
    Resource parent = parent();
    return equals(other) || (parent != null && parent.isWithin(other));
  }

  /** The permissions that mean something here. */
  public Set<Permission> applicablePermissions() {
    return switch (kind) {
      case ALL_KEYSPACES, KEYSPACE, ALL_TABLES ->
          EnumSet.range(Permission.CREATE, Permission.AUTHORIZE);
      case TABLE -> EnumSet.range(Permission.ALTER, Permission.AUTHORIZE);
      case ALL_ROLES -> EnumSet.complementOf(EnumSet.of(Permission.SELECT, Permission.MODIFY));
      case ROLE ->
          EnumSet.of(Permission.ALTER, Permission.DROP, Permission.AUTHORIZE, Permission.DESCRIBE);
    };
  }

  /** The form that {@code system_auth.role_permissions} shows. */
  public String path() {
    return switch (kind) {
      case ALL_KEYSPACES -> "data";
      case KEYSPACE -> "data/" + name;
      case ALL_TABLES -> "data/" + name + "/*";
      case TABLE -> "data/" + name + "/" + table;
      case ALL_ROLES -> "roles";
      case ROLE -> "roles/" + name;
    };
  }

  @Override
  public int compareTo(Resource other) {
    return ORDER.compare(this, other);
  }

  /** The form that {@code LIST PERMISSIONS} shows. */
  @Override
  public String toString() {
    return switch (kind) {
      case ALL_KEYSPACES -> "<all keyspaces>";
      case KEYSPACE -> "<keyspace " + name + ">";
      case ALL_TABLES -> "<all tables in " + name + ">";
      case TABLE -> "<table " + name + "." + table + ">";
      case ALL_ROLES -> "<all roles>";
      case ROLE -> "<role " + name + ">";
    };
  }

  void writeTo(BinaryWriter out) {
    out.writeEnum(kind).writeString(name).writeString(table);
  }

  static Resource readFrom(BinaryReader in) {
    return new Resource(in.readEnum(Kind.values()), in.readString(), in.readString());
  }
}
