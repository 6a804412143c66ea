package io.colonnade.node.internal.schema;

import static io.colonnade.node.internal.schema.Permission.MODIFY;
import static io.colonnade.node.internal.schema.Permission.SELECT;
import static io.colonnade.protocol.error.ErrorCode.INVALID;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RolesTest {
  private static final Resource ITEM = Resource.table("shop", "item");

  private final Log log = new Log();

  @BeforeEach
  void createRoles() {
    log.apply(log.createTable("item", false));
    List.of("ann", "clerk", "staff").forEach(this::create);
    log.apply(new RoleChange.SetMembership("clerk", "ann", true));
    log.apply(new RoleChange.SetMembership("staff", "clerk", true));
  }

  @Test
  void grantReachesMembersAndAllWithinItsResource() {
    set("staff", Resource.keyspace("shop"), true);

    assertThat(roles().permits("ann", SELECT, ITEM)).isTrue();
    assertThat(roles().permits("ann", MODIFY, ITEM)).isFalse();
    assertThat(roles().permits("ann", SELECT, Resource.table("other", "item"))).isFalse();
    assertThat(roles().permits("nobody", SELECT, ITEM)).isFalse();

    set("staff", Resource.keyspace("shop"), false);
    assertThat(roles().permits("ann", SELECT, ITEM)).isFalse();
  }

  @Test
  void superuserStatusIsInheritedUntilTheMembershipEnds() {
    log.apply(new RoleChange.Alter("staff", false, true, null, null));
    assertThat(roles().permits("ann", MODIFY, ITEM)).isTrue();

    log.apply(new RoleChange.SetMembership("clerk", "ann", false));
    assertThat(roles().isSuperuser("ann")).isFalse();
  }

  @Test
  void membershipsCannotFormACycle() {
    log.assertRefuses(new RoleChange.SetMembership("ann", "staff", true), INVALID, "cycle");
  }

  @Test
  void successorOfADroppedTableOrRoleInheritsNothing() {
    set("ann", ITEM, true);
    log.apply(new TableChange.Drop("shop", "item", false));
    log.apply(log.createTable("item", false));
    log.apply(new RoleChange.Drop("clerk", false));
    create("clerk");
    set("clerk", ITEM, true);

    assertThat(roles().permits("ann", SELECT, ITEM)).isFalse();
  }

  @Test
  void creatorMayDoAllWithWhatItCreated() {
    log.apply(new KeyspaceChange.Create("own", false, Log.THREE_COPIES, true, "ann"));

    assertThat(roles().permits("ann", Permission.DROP, Resource.table("own", "any"))).isTrue();
    assertThat(roles().permits("clerk", Permission.DROP, Resource.keyspace("own"))).isFalse();
  }

  @Test
  void hashStaysOutOfText() {
    RoleChange change = new RoleChange.Alter("ann", false, null, null, "secret hash");
    log.apply(change);

    assertThat(roles().get("ann").passwordHash()).isEqualTo("secret hash");
    assertThat(change + " " + roles().all()).doesNotContain("secret");
  }

  private void create(String role) {
    log.apply(new RoleChange.Create(role, false, false, true, "hash", null));
  }

  private void set(String role, Resource resource, boolean granted) {
    log.apply(new RoleChange.SetPermissions(role, List.of(new Grant(resource, SELECT)), granted));
  }

  private Roles roles() {
    return log.schema().roles();
  }
}
