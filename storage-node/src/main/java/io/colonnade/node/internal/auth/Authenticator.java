package io.colonnade.node.internal.auth;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.schema.Role;
import io.colonnade.node.internal.schema.Roles;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorCode;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks logins against the cluster's roles, off the event loops. Thread-safe. */
public final class Authenticator {
  /** The name by which stock drivers know to send a name and password as SASL PLAIN. */
  public static final String CLASS_NAME = "org.apache.cassandra.auth.PasswordAuthenticator";

  /** A few seconds of hashing. A login behind more than this would time out anyway. */
  private static final int MAX_WAITING = 64;

  private final Supplier<Roles> roles;
  private final Executor hasher;
  private final Semaphore waiting = new Semaphore(MAX_WAITING);

  Authenticator(Supplier<Roles> roles, Executor hasher) {
    this.roles = roles;
    this.hasher = hasher;
  }

  /**
   * Checks a SASL PLAIN token: whom to act as, a name and a password, with zero bytes between. The
   * callback runs on {@code loop}, and is given the role's name. An unknown name fails in the same
   * words, and takes as long, as a wrong password.
   */
  public void authenticate(byte @Nullable [] token, Loop loop, Callback<String> callback) {
    // Latin-1 maps bytes to characters one to one, so the parts keep their exact bytes.
    String[] parts = token == null ? new String[0] : new String(token, ISO_8859_1).split("\0", -1);
    if (parts.length != 3 || !(parts[0].isEmpty() || parts[0].equals(parts[1]))) {
      callback.onFailure(refusal("Expected a role name and a password as a SASL PLAIN token"));
    } else {
      String name = new String(parts[1].getBytes(ISO_8859_1), UTF_8);
      authenticate(name, parts[2].getBytes(ISO_8859_1), loop, callback);
    }
  }

  /** Checks a role's name and the UTF-8 bytes of its password, as the other form does. */
  public void authenticate(String name, byte[] password, Loop loop, Callback<String> callback) {
    if (!waiting.tryAcquire()) {
      callback.onFailure(
          CqlException.overloaded(MAX_WAITING + " logins are waiting to be checked. Try again."));
    } else {
      hasher.execute(() -> check(name, password, loop, callback));
    }
  }

  /** Whether a connection that logged in as this role may go on. */
  public boolean mayLogIn(String name) {
    return hashOf(name) != null;
  }

  private void check(String name, byte[] password, Loop loop, Callback<String> callback) {
    String hash = hashOf(name);
    boolean matches;
    try {
      matches = Passwords.matches(password, hash == null ? Passwords.DECOY : hash);
    } finally {
      waiting.release();
    }
    loop.execute(
        () -> {
          // The role may have been dropped, or its password changed, during the slow check.
          if (matches && hash != null && hash.equals(hashOf(name))) {
            callback.onSuccess(name);
          } else {
            callback.onFailure(refusal("The role name or the password is wrong"));
          }
        });
  }

  private @Nullable String hashOf(String name) {
    Role role = roles.get().get(name);
    return role != null && role.canLogin() ? role.passwordHash() : null;
  }

  private static CqlException refusal(String message) {
    return new CqlException(ErrorCode.BAD_CREDENTIALS, message);
  }
}
