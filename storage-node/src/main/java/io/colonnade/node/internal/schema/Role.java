package io.colonnade.node.internal.schema;

import com.google.common.collect.ImmutableSortedSet;
import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A user or a group, with what was granted to it directly.
 *
 * @param passwordHash a slow salted hash, or null if the role has no password
 * @param memberOf the roles whose permissions and superuser status this one inherits
 */
public record Role(
    String name,
    boolean superuser,
    boolean canLogin,
    @Nullable String passwordHash,
    ImmutableSortedSet<String> memberOf,
    ImmutableSortedSet<Grant> grants) {

  Role withMemberOf(Set<String> roles) {
    return new Role(
        name, superuser, canLogin, passwordHash, ImmutableSortedSet.copyOf(roles), grants);
  }

  Role withGrants(Set<Grant> newGrants) {
    return new Role(
        name, superuser, canLogin, passwordHash, memberOf, ImmutableSortedSet.copyOf(newGrants));
  }

  /** Leaves the hash out, so that it reaches no log. */
  @Override
  public String toString() {
    return name;
  }

  void writeTo(BinaryWriter out) {
    Binary.writeOptional(
        passwordHash, out.writeString(name).writeBoolean(superuser).writeBoolean(canLogin));
    out.writeList(memberOf, Binary::writeString).writeList(grants, Grant::writeTo);
  }

  static Role readFrom(BinaryReader in) {
    return new Role(
        in.readString(),
        in.readBoolean(),
        in.readBoolean(),
        Binary.readOptionalString(in),
        ImmutableSortedSet.copyOf(in.readList(BinaryReader::readString)),
        ImmutableSortedSet.copyOf(in.readList(Grant::readFrom)));
  }
}
