package io.colonnade.node.internal.cql.role;

import io.colonnade.node.internal.cql.parse.CqlParser;
import io.colonnade.node.internal.cql.parse.CqlParser.CustomOptionContext;
import io.colonnade.node.internal.cql.parse.CqlParser.LoginOptionContext;
import io.colonnade.node.internal.cql.parse.CqlParser.PasswordOptionContext;
import io.colonnade.node.internal.cql.parse.CqlParser.RoleOptionContext;
import io.colonnade.node.internal.cql.parse.CqlParser.SuperuserOptionContext;
import io.colonnade.node.internal.cql.parse.CqlParser.UserOptionsContext;
import io.colonnade.node.internal.cql.parse.Names;
import io.colonnade.protocol.error.CqlException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What {@code CREATE} or {@code ALTER} says of a role. What it leaves out is null. */
final class RoleAttributes {
  private @Nullable Boolean superuser;
  private @Nullable Boolean canLogin;
  private @Nullable String password;
  private boolean hashed;

  static RoleAttributes of(List<RoleOptionContext> options) {
    RoleAttributes attributes = new RoleAttributes();
    Set<Class<?>> seen = new HashSet<>();
    for (RoleOptionContext option : options) {
      if (!seen.add(option.getClass())) {
        throw CqlException.syntax(
            "A role's options may each be given only once, and only one password");
      }
      attributes.read(option);
    }
    return attributes;
  }

  static RoleAttributes of(UserOptionsContext options) {
    RoleAttributes attributes = new RoleAttributes();
    if (options.STRING() != null) {
      attributes.password = Names.content(options.STRING().getSymbol());
      attributes.hashed = options.HASHED() != null;
    }
    if (options.SUPERUSER() != null || options.NOSUPERUSER() != null) {
      attributes.superuser = options.SUPERUSER() != null;
    }
    return attributes;
  }

  private void read(RoleOptionContext option) {
    if (option instanceof PasswordOptionContext given) {
      password = Names.content(given.STRING().getSymbol());
      hashed = given.HASHED() != null;
    } else if (option instanceof SuperuserOptionContext) {
      superuser = Boolean.valueOf(option.getStop().getText());
    } else if (option instanceof LoginOptionContext) {
      canLogin = Boolean.valueOf(option.getStop().getText());
    } else if (option instanceof CustomOptionContext) {
      throw CqlException.invalid("Custom role OPTIONS are not supported");
    } else if (option.getToken(CqlParser.ALL, 0) == null) {
      throw CqlException.invalid(
          "Limiting a role to some data centers or CIDR groups is not supported");
    }
  }

  @Nullable Boolean superuser() {
    return superuser;
  }

  @Nullable Boolean canLogin() {
    return canLogin;
  }

  boolean isEmpty() {
    return superuser == null && canLogin == null && password == null;
  }

  boolean hasPassword() {
    return password != null;
  }

  /** Slow if there is a password that still has to be hashed. */
  @Nullable String passwordHash(PasswordHasher hasher) {
    if (password == null) {
      return null;
    }
    if (hashed) {
      hasher.checkHash(password);
      return password;
    }
    return hasher.hash(password);
  }
}
