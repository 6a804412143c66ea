package io.colonnade.node.internal.auth;

/**
 * The role to create when a cluster that requires logins has no superuser.
 *
 * @param reset whether to make it a superuser with this password, whatever roles there are
 */
public record Superuser(String name, String password, boolean reset) {
  /** Leaves the password out, so that it reaches no log. */
  @Override
  public String toString() {
    return name;
  }
}
