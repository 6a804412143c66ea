package io.colonnade.examples.login;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.colonnade.mapper.Mapper;
import io.colonnade.mapper.Repository;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;

/** Registers accounts and logs them in, with no CQL. */
final class LoginService {
  private static final int TOKEN_BYTES = 32;

  private final SecureRandom random = new SecureRandom();
  private final Repository<Account> accounts;
  private final Repository<EmailClaim> claims;
  private final Repository<Login> logins;

  LoginService(Mapper mapper) {
    accounts = mapper.repository(Account.class);
    claims = mapper.repository(EmailClaim.class);
    logins = mapper.repository(Login.class);
  }

  /**
   * Makes an account, unless the address is taken.
   *
   * <p>The account is written first, and only the claim leads to it. So a process that dies between
   * the two leaves an account that nobody can reach, and an address that is still free.
   */
  Optional<Account> register(String email, String password) {
    Account account = createUnclaimed(email, password);
    if (claims.insertIfAbsent(new EmailClaim(account.email(), account.id(), 0))) {
      return Optional.of(account);
    }
    accounts.delete(account);
    return Optional.empty();
  }

  /** The first half of {@link #register}. */
  Account createUnclaimed(String email, String password) {
    return accounts.save(
        new Account(UUID.randomUUID(), normalize(email), Password.of(password, random), 0, 0));
  }

  Optional<Account> findByEmail(String email) {
    String address = normalize(email);
    return address.isEmpty()
        ? Optional.empty()
        : claims.find(address).flatMap(claim -> accounts.find(claim.account()));
  }

  /** A token for a new login, if the address and the password are right. */
  Optional<String> logIn(String email, String password) {
    Optional<Account> account = findByEmail(email);
    if (!account.map(Account::password).orElse(Password.NONE).matches(password)) {
      return Optional.empty();
    }
    UUID id = account.orElseThrow().id();
    accounts.modify(id, Account::withOneMoreLogin);
    byte[] secret = new byte[TOKEN_BYTES];
    random.nextBytes(secret);
    String token = Base64.getUrlEncoder().withoutPadding().encodeToString(secret);
    logins.insert(new Login(hash(token), id));
    return Optional.of(token);
  }

  /** The account of a login that has neither ended nor expired. */
  Optional<Account> whoIs(String token) {
    return logins.find(hash(token)).flatMap(login -> accounts.find(login.account()));
  }

  void logOut(String token) {
    logins.deleteByKey(hash(token));
  }

  private static String normalize(String email) {
    return email.strip().toLowerCase(Locale.ROOT);
  }

  private static byte[] hash(String token) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(token.getBytes(UTF_8));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has SHA-256.", e);
    }
  }
}
