package io.colonnade.cli.common;

import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.RequestTimeout;
import io.colonnade.driver.Session;
import io.colonnade.driver.SessionBuilder;
import io.colonnade.driver.Tls;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How to reach a cluster. No option takes a password, since other users can see command lines. */
final class ConnectionOptions {
  private static final String PASSWORD_VARIABLE = "COLONNADE_PASSWORD";
  private static final Pattern URI_WITHOUT_PASSWORD = Pattern.compile("://([^:@/]*)@");

  @Option(
      names = {"-H", "--host"},
      paramLabel = "HOST[:PORT]",
      description =
          "Contact points with commas, or a colonnade:// URI. The default is $COLONNADE_HOST, or else 127.0.0.1:9042.")
  private @Nullable String host;

  @Option(
      names = {"-k", "--keyspace"},
      paramLabel = "NAME",
      description = "For table names that have none.")
  private @Nullable String keyspace;

  @Option(
      names = {"-u", "--user"},
      paramLabel = "ROLE",
      description = "The password comes from --password-file, $COLONNADE_PASSWORD or a prompt.")
  private @Nullable String user;

  @Option(
      names = "--password-file",
      paramLabel = "FILE",
      description = "Holds the password on its first line.")
  private @Nullable Path passwordFile;

  @Option(names = "--tls", description = "Use TLS, and trust what the JVM trusts.")
  private boolean tls;

  @Option(
      names = "--trust",
      paramLabel = "PEM",
      description = "Use TLS, and trust only these certificates.")
  private @Nullable Path trusted;

  @Option(
      names = "--key-store",
      paramLabel = "PKCS12",
      description =
          "Use TLS with this client certificate. Its password is $COLONNADE_KEY_STORE_PASSWORD.")
  private @Nullable Path keyStore;

  @Option(
      names = "--consistency",
      paramLabel = "LEVEL",
      description = "The default is LOCAL_QUORUM.")
  private @Nullable ConsistencyLevel consistency;

  @Option(names = "--timeout", paramLabel = "SECONDS", description = "For each request.")
  private @Nullable Integer timeoutSeconds;

  Session connect() throws IOException {
    try {
      return builder().build();
    } catch (IllegalArgumentException e) {
      throw new CommandFailure(ExitCode.USAGE, String.valueOf(e.getMessage()), e);
    } catch (ColonnadeException e) {
      throw new CommandFailure(ExitCode.NO_ACCESS, String.valueOf(e.getMessage()), e);
    }
  }

  private SessionBuilder builder() throws IOException {
    SessionBuilder builder = Session.builder();
    String points = host != null ? host : System.getenv("COLONNADE_HOST");
    if (points != null) {
      builder.contactPoints(points);
    }
    if (keyspace != null) {
      builder.keyspace(keyspace);
    }
    if (consistency != null) {
      builder.defaults(consistency);
    }
    if (timeoutSeconds != null) {
      builder.defaults(RequestTimeout.of(Duration.ofSeconds(timeoutSeconds)));
    }
    if (tls || trusted != null || keyStore != null) {
      builder.tls(tlsSettings());
    }
    Matcher roleAlone = URI_WITHOUT_PASSWORD.matcher(Objects.toString(points, ""));
    if (user != null) {
      builder.credentials(user, password(user));
    } else if (roleAlone.find()) {
      builder.password(password(roleAlone.group(1)));
    }
    return builder;
  }

  private Tls tlsSettings() {
    Tls trust = trusted == null ? Tls.systemTrust() : Tls.trusting(trusted);
    String password = Objects.toString(System.getenv("COLONNADE_KEY_STORE_PASSWORD"), "");
    return keyStore == null ? trust : trust.withClientCertificate(keyStore, password);
  }

  private String password(String role) throws IOException {
    if (passwordFile == null) {
      String stored = System.getenv(PASSWORD_VARIABLE);
      return stored != null ? stored : askPassword(role);
    }
    try (BufferedReader text = CheckedReader.skipMark(Files.newBufferedReader(passwordFile))) {
      return Objects.toString(text.readLine(), "");
    } catch (CharacterCodingException e) {
      throw CommandFailure.usage(passwordFile + " is not UTF-8 text. Save it as UTF-8.");
    }
  }

  private static String askPassword(String role) {
    char[] typed =
        Streams.isTerminal()
            ? Objects.requireNonNull(System.console()).readPassword("Password for %s: ", role)
            : null;
    if (typed == null) {
      throw CommandFailure.usage(
          "There is no password for %s. Set %s, or use --password-file."
              .formatted(role, PASSWORD_VARIABLE));
    }
    return new String(typed);
  }
}
