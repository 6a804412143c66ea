package io.colonnade.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.util.Base64;

/**
 * A fresh key and its self-signed certificate, in the forms that servers and clients read.
 *
 * @param keyStore PKCS #12, with the key and the certificate
 * @param trustStore PKCS #12, with the certificate alone
 * @param certificate PEM
 * @param privateKey PEM, PKCS #8, not encrypted
 */
public record Identity(Path keyStore, Path trustStore, Path certificate, Path privateKey) {
  /** The password of both stores. */
  public static final String PASSWORD = "for-tests";

  /** Writes an identity that is valid for {@code localhost} and 127.0.0.1. */
  public static Identity forLoopback(Path folder, String name) {
    return create(folder, name, "dns:localhost,ip:127.0.0.1");
  }

  /** Writes an identity for the given alternative names, such as {@code dns:db.example}. */
  public static Identity create(Path folder, String name, String alternativeNames) {
    Path base = folder.toAbsolutePath();
    Identity identity =
        new Identity(
            base.resolve(name + ".p12"),
            base.resolve(name + "-trust.p12"),
            base.resolve(name + ".crt"),
            base.resolve(name + ".key"));
    try {
      identity.generate(name, alternativeNames);
      identity.export(name);
      return identity;
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalStateException("Cannot make a certificate for " + name, e);
    }
  }

  private void generate(String name, String alternativeNames) throws IOException {
    Process keytool =
        new ProcessBuilder(
                Jvm.tool("keytool"),
                "-J-XX:TieredStopAtLevel=1",
                "-genkeypair",
                "-keyalg",
                "EC",
                "-alias",
                name,
                "-dname",
                "CN=" + name,
                "-ext",
                "san=" + alternativeNames,
                "-keystore",
                keyStore.toString(),
                "-storepass",
                PASSWORD)
            .redirectErrorStream(true)
            .start();
    String output = new String(keytool.getInputStream().readAllBytes(), UTF_8);
    if (keytool.onExit().join().exitValue() != 0) {
      throw new IOException(output);
    }
  }

  private void export(String name) throws IOException, GeneralSecurityException {
    char[] password = PASSWORD.toCharArray();
    KeyStore keys = KeyStore.getInstance(keyStore.toFile(), password);
    Certificate own = keys.getCertificate(name);
    writePem(certificate, "CERTIFICATE", own.getEncoded());
    writePem(privateKey, "PRIVATE KEY", keys.getKey(name, password).getEncoded());

    KeyStore trusted = KeyStore.getInstance("PKCS12");
    trusted.load(null, null);
    trusted.setCertificateEntry(name, own);
    try (OutputStream out = Files.newOutputStream(trustStore)) {
      trusted.store(out, password);
    }
  }

  private static void writePem(Path file, String label, byte[] der) throws IOException {
    String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
    Files.writeString(
        file, "-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----\n");
  }
}
