package io.colonnade.node.internal.cql.role;

/** Turns passwords into the slow salted hashes that are all the cluster ever stores. */
public interface PasswordHasher {
  /**
   * Takes a long time, so it must not be called on an event loop.
   *
   * @throws CqlException if the password cannot be used
   */
  String hash(String password);

  /** Throws a {@link CqlException} unless a login could be checked against {@code hash}. */
  void checkHash(String hash);
}
