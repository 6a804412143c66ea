package io.colonnade.node;

import io.colonnade.node.internal.auth.NodeSecurity;
import io.colonnade.node.internal.auth.Passwords;
import io.colonnade.node.internal.auth.Superuser;
import io.colonnade.node.internal.auth.TlsIdentity;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who may connect to a node, and how connections are protected. Immutable: each method returns a
 * changed copy. Certificates and keys are PEM files.
 *
 * <p>A node listens beyond loopback only with passwords, client TLS and peer TLS all on, or after
 * {@link #allowInsecure()}.
 */
public final class Security {
  private boolean passwords;
  private @Nullable Superuser superuser;
  private @Nullable TlsIdentity clientIdentity;
  private @Nullable Path trustedClients;
  private @Nullable TlsIdentity peerIdentity;
  private @Nullable Path trustedPeers;
  private boolean insecure;

  private Security() {}

  /** No passwords and no TLS, which is enough on loopback. */
  public static Security none() {
    return new Security();
  }

  /** Requires clients to log in, as roles that the cluster already has. */
  public Security withPasswords() {
    Security copy = copy();
    copy.passwords = true;
    return copy;
  }

  /**
   * Requires clients to log in, and creates this superuser if the cluster has none that can. It
   * never changes an existing superuser's password.
   */
  public Security withPasswords(String superuser, String password) {
    return with(new Superuser(superuser, password, false));
  }

  /**
   * Requires clients to log in, and at each start makes this role a superuser with this password.
   * It is the way back in when every superuser's password is lost.
   */
  public Security withPasswordReset(String superuser, String password) {
    return with(new Superuser(superuser, password, true));
  }

  private Security with(Superuser first) {
    if (first.name().isEmpty() || !Passwords.isAcceptable(first.password())) {
      throw new IllegalArgumentException(
          "The superuser needs a name, and a password of " + Passwords.LENGTH_RULE + ".");
    }
    Security copy = withPasswords();
    copy.superuser = first;
    return copy;
  }

  /** Serves clients over TLS only, with this certificate chain and its PKCS #8 key. */
  public Security withClientTls(Path certificate, Path key) {
    Security copy = copy();
    copy.clientIdentity = new TlsIdentity(certificate, key);
    return copy;
  }

  /** Admits only clients whose certificate is in this file, or is signed by one that is. */
  public Security withClientCertificates(Path trusted) {
    Security copy = copy();
    copy.trustedClients = trusted;
    return copy;
  }

  /**
   * Talks to other nodes over mutual TLS. Whoever holds a certificate that {@code trusted} vouches
   * for can read and write all data, so its authority must sign for nodes alone.
   */
  public Security withPeerTls(Path certificate, Path key, Path trusted) {
    Security copy = copy();
    copy.peerIdentity = new TlsIdentity(certificate, key);
    copy.trustedPeers = trusted;
    return copy;
  }

  /** Lets the node listen on any address, whatever protection is missing. */
  public Security allowInsecure() {
    Security copy = copy();
    copy.insecure = true;
    return copy;
  }

  /**
   * Reads the certificates, for a node that is about to listen on this address.
   *
   * @throws IllegalArgumentException if a file is unusable, or the address needs more protection
   */
  NodeSecurity open(InetAddress listen) {
    if (trustedClients != null && clientIdentity == null) {
      throw new IllegalArgumentException(
          "Client certificates need client TLS. Give the node a certificate and a key for it.");
    }
    if (!listen.isLoopbackAddress() && !insecure) {
      requireAllProtection(listen);
    }
    return new NodeSecurity(
        passwords,
        superuser,
        clientIdentity == null ? null : clientIdentity.forClients(trustedClients),
        peerIdentity == null || trustedPeers == null ? null : peerIdentity.forPeers(trustedPeers));
  }

  private void requireAllProtection(InetAddress listen) {
    List<String> missing = new ArrayList<>();
    if (!passwords) {
      missing.add("password authentication");
    }
    if (clientIdentity == null) {
      missing.add("client TLS");
    }
    if (peerIdentity == null) {
      missing.add("peer TLS");
    }
    if (!missing.isEmpty()) {
      throw new IllegalArgumentException(
          "Refusing to listen on %s without %s. Turn that on, listen on 127.0.0.1, or pass --insecure."
              .formatted(listen.getHostAddress(), String.join(", ", missing)));
    }
  }

  private Security copy() {
    Security copy = new Security();
    copy.passwords = passwords;
    copy.superuser = superuser;
    copy.clientIdentity = clientIdentity;
    copy.trustedClients = trustedClients;
    copy.peerIdentity = peerIdentity;
    copy.trustedPeers = trustedPeers;
    copy.insecure = insecure;
    return copy;
  }

  @Override
  public String toString() {
    return "Security[passwords=%s, clientTls=%s, clientCertificates=%s, peerTls=%s, insecure=%s]"
        .formatted(
            passwords,
            clientIdentity != null,
            trustedClients != null,
            peerIdentity != null,
            insecure);
  }
}
