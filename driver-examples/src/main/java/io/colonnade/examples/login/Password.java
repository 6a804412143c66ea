package io.colonnade.examples.login;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** A salted, slow hash of a password. It is stored inside its account, as a user type. */
record Password(byte[] salt, int iterations, byte[] hash) {
  private static final int ITERATIONS = 210_000;
  private static final int SALT_BYTES = 16;
  private static final int HASH_BITS = 256;

  /** Matches nothing, and takes as long to check as a real one. */
  static final Password NONE = new Password(new byte[SALT_BYTES], ITERATIONS, new byte[0]);

  static Password of(String text, SecureRandom random) {
    byte[] salt = new byte[SALT_BYTES];
    random.nextBytes(salt);
    return new Password(salt, ITERATIONS, hash(text, salt, ITERATIONS));
  }

  boolean matches(String text) {
    return MessageDigest.isEqual(hash, hash(text, salt, iterations));
  }

  private static byte[] hash(String text, byte[] salt, int iterations) {
    try {
      PBEKeySpec spec = new PBEKeySpec(text.toCharArray(), salt, iterations, HASH_BITS);
      return SecretKeyFactory.getInstance("PBKDF2WithHmacSHA512").generateSecret(spec).getEncoded();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This JDK has no PBKDF2.", e);
    }
  }
}
