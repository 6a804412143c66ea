package io.colonnade.node.internal.schema;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Sets;
import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.protocol.error.CqlException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** All roles of a cluster, and what each may do. Immutable, so any thread may read it. */
public final class Roles {
  static final Roles NONE = new Roles(ImmutableSortedMap.of());

  private final ImmutableSortedMap<String, Role> byName;

  /** Worked out on first use, because every request of a logged-in client asks. */
  private final Map<String, Rights> rights = new ConcurrentHashMap<>();

  private record Rights(boolean superuser, Set<Grant> grants) {}

  private Roles(ImmutableSortedMap<String, Role> byName) {
    this.byName = byName;
  }

  /** The roles in order of name. */
  public Collection<Role> all() {
    return byName.values();
  }

  public @Nullable Role get(String name) {
    return byName.get(name);
  }

  /** The role of this name; its absence is an invalid request. */
  public Role require(String name) {
    Role role = byName.get(name);
    if (role == null) {
      throw CqlException.invalid("Role " + name + " does not exist");
    }
    return role;
  }

  /** The role and all that it inherits from, by name; empty if there is no such role. */
  public SortedMap<String, Role> withInherited(String name) {
    SortedMap<String, Role> found = new TreeMap<>();
    Deque<String> waiting = new ArrayDeque<>(List.of(name));
    while (!waiting.isEmpty()) {
      Role role = byName.get(waiting.remove());
      if (role != null && found.put(role.name(), role) == null) {
        waiting.addAll(role.memberOf());
      }
    }
    return found;
  }

  /** Whether the role is a superuser, or inherits from one. */
  public boolean isSuperuser(String name) {
    return rightsOf(name).superuser();
  }

  /** Whether the role, or one that it inherits from, holds a grant that covers the request. */
  public boolean permits(String name, Permission permission, Resource resource) {
    Rights held = rightsOf(name);
    if (held.superuser()) {
      return true;
    }
    for (Resource level = resource; level != null; level = level.parent()) {
      if (held.grants().contains(new Grant(level, permission))) {
        return true;
      }
    }
    return false;
  }

  private Rights rightsOf(String name) {
    Rights known = rights.get(name);
    return known != null ? known : rights.computeIfAbsent(name, this::collectRights);
  }

  private Rights collectRights(String name) {
    Collection<Role> roles = withInherited(name).values();
    return new Rights(
        roles.stream().anyMatch(Role::superuser),
        roles.stream()
            .flatMap(role -> role.grants().stream())
            .collect(ImmutableSet.toImmutableSet()));
  }

  Roles with(Role role) {
    return role.equals(byName.get(role.name()))
        ? this
        : new Roles(SortedMaps.with(byName, role.name(), role));
  }

  /** Gives the creator of a resource every permission on it. */
  Roles withOwner(@Nullable String creator, Resource resource) {
    Role role = creator == null ? null : byName.get(creator);
    if (role == null) {
      return this;
    }
    Set<Grant> grants = new TreeSet<>(role.grants());
    resource
        .applicablePermissions()
        .forEach(permission -> grants.add(new Grant(resource, permission)));
    return with(role.withGrants(grants));
  }

  /** Forgets the grants on something dropped, so that a successor of the same name starts clean. */
  Roles withoutGrantsWithin(Resource dropped) {
    return map(
        role ->
            role.withGrants(
                Sets.filter(role.grants(), grant -> !grant.resource().isWithin(dropped))));
  }

  Roles without(String name) {
    return new Roles(SortedMaps.without(byName, name))
        .withoutGrantsWithin(Resource.role(name))
        .map(role -> role.withMemberOf(Sets.difference(role.memberOf(), Set.of(name))));
  }

  private Roles map(UnaryOperator<Role> change) {
    return new Roles(SortedMaps.index(all().stream().map(change).toList(), Role::name));
  }

  void writeTo(BinaryWriter out) {
    out.writeList(all(), Role::writeTo);
  }

  static Roles readFrom(BinaryReader in) {
    return new Roles(SortedMaps.index(in.readList(Role::readFrom), Role::name));
  }
}
