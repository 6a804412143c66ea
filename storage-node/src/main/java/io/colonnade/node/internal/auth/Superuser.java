package io.colonnade.node.internal.auth;

/** The role to create when a cluster that requires logins has no superuser. */
public record Superuser(String name, String password) {
  /** Leaves the password out, so that it reaches no log. */
  @Override
  public String toString() {
    return name;
  }
}
