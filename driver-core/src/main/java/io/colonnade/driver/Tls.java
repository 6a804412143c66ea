package io.colonnade.driver;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * Whom a session trusts, and how it proves itself. A node's certificate must name the host or
 * address that the session connects to. Files are read at once; one that cannot be used is an
 * {@code IllegalArgumentException}.
 */
public final class Tls {
  private final SSLContext context;
  private final TrustManager @Nullable [] trust;
  private final boolean usersContext;
  private final boolean verifiesHostName;

  private Tls(
      SSLContext context,
      TrustManager @Nullable [] trust,
      boolean usersContext,
      boolean verifiesHostName) {
    this.context = context;
    this.trust = trust;
    this.usersContext = usersContext;
    this.verifiesHostName = verifiesHostName;
  }

  /** Trusts what the JVM trusts. */
  public static Tls systemTrust() {
    return new Tls(context(null, null), null, false, true);
  }

  /** Trusts only the certificates in a PEM or DER file. */
  public static Tls trusting(Path certificates) {
    try (InputStream in = Files.newInputStream(certificates)) {
      KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
      store.load(null, null);
      for (Certificate each : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
        store.setCertificateEntry("trusted" + store.size(), each);
      }
      return trusting(store);
    } catch (IOException | GeneralSecurityException e) {
      throw unusable("certificates", certificates, e);
    }
  }

  /** Trusts only the certificates in a PKCS12 or JKS file. */
  public static Tls trusting(Path trustStore, String password) {
    try {
      return trusting(KeyStore.getInstance(trustStore.toFile(), password.toCharArray()));
    } catch (IOException | GeneralSecurityException e) {
      throw unusable("trust store", trustStore, e);
    }
  }

  private static Tls trusting(KeyStore store) throws GeneralSecurityException {
    if (store.size() == 0) {
      throw new GeneralSecurityException("it holds no certificate");
    }
    TrustManagerFactory factory =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    factory.init(store);
    TrustManager[] trust = factory.getTrustManagers();
    return new Tls(context(null, trust), trust, false, true);
  }

  /** Takes both trust and client certificate from a context of your own. */
  public static Tls of(SSLContext context) {
    return new Tls(context, null, true, true);
  }

  /** Also presents the key and certificate in a PKCS12 or JKS file. */
  public Tls withClientCertificate(Path keyStore, String password) {
    if (usersContext) {
      throw new IllegalStateException(
          "Put the client certificate in the SSLContext given to Tls.of.");
    }
    try {
      KeyManagerFactory factory =
          KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      factory.init(
          KeyStore.getInstance(keyStore.toFile(), password.toCharArray()), password.toCharArray());
      return new Tls(context(factory.getKeyManagers(), trust), trust, false, verifiesHostName);
    } catch (IOException | GeneralSecurityException e) {
      throw unusable("key store", keyStore, e);
    }
  }

  /**
   * Accepts a trusted certificate whatever host it names, so that any holder of one can pose as a
   * node.
   */
  public Tls withoutHostNameVerification() {
    return new Tls(context, trust, usersContext, false);
  }

  /** A client's engine for one connection. */
  public SSLEngine newEngine(String host, int port) {
    SSLEngine engine = context.createSSLEngine(host, port);
    engine.setUseClientMode(true);
    SSLParameters parameters = engine.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm(verifiesHostName ? "HTTPS" : "");
    engine.setSSLParameters(parameters);
    return engine;
  }

  private static SSLContext context(KeyManager @Nullable [] keys, TrustManager @Nullable [] trust) {
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys, trust, null);
      return context;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This JVM cannot set up TLS.", e);
    }
  }

  private static IllegalArgumentException unusable(String what, Path file, Exception cause) {
    return new IllegalArgumentException(
        "Cannot use " + file + " as the " + what + ": " + cause, cause);
  }
}
