package io.colonnade.node.internal.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import at.favre.lib.crypto.bcrypt.BCrypt;
import io.colonnade.node.internal.cql.role.PasswordHasher;
import io.colonnade.protocol.error.CqlException;
import java.util.regex.Pattern;

/** Salted bcrypt hashes, in the form that Cassandra stores. Never hash or match on a loop. */
public final class Passwords implements PasswordHasher {
  /** Bcrypt ignores all that comes after this, so longer passwords are refused. */
  private static final int MAX_BYTES = 72;

  public static final String LENGTH_RULE = "1 to " + MAX_BYTES + " bytes in UTF-8";

  private static final int COST = 10;

  /** Well formed, as slow to check as a real hash, and the hash of no known password. */
  static final String DECOY = "$2a$" + COST + "$" + ".".repeat(53);

  /** Each step of cost doubles the work, so the highest costs would stall every other login. */
  private static final Pattern HASH = Pattern.compile("\\$2[aby]\\$1[0-4]\\$[./A-Za-z0-9]{53}");

  public static boolean isAcceptable(String password) {
    return !password.isEmpty() && password.getBytes(UTF_8).length <= MAX_BYTES;
  }

  /** Returns a fresh hash, or throws an invalid request if the length is not acceptable. */
  @Override
  public String hash(String password) {
    if (!isAcceptable(password)) {
      throw CqlException.invalid("A password must have " + LENGTH_RULE);
    }
    return new String(BCrypt.withDefaults().hash(COST, password.getBytes(UTF_8)), UTF_8);
  }

  /** Refuses a hash made elsewhere, unless passwords can be matched against it. */
  @Override
  public void checkHash(String hash) {
    if (!HASH.matcher(hash).matches()) {
      throw CqlException.invalid("A hashed password must be a bcrypt hash of cost 10 to 14");
    }
  }

  static boolean matches(byte[] password, String hash) {
    return password.length <= MAX_BYTES
        && BCrypt.verifyer().verify(password, hash.getBytes(UTF_8)).verified;
  }
}
