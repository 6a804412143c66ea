package io.colonnade.node.internal.auth;

import io.colonnade.node.internal.env.PeerTls;
import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** A node's certificate chain and key, as PEM files, and the TLS contexts that present them. */
public record TlsIdentity(Path certificate, Path key) {
  /** The context of the client port. With {@code trusted}, clients need a certificate. */
  public SslContext forClients(@Nullable Path trusted) {
    return build(() -> server(trusted));
  }

  /** Both ends of the peer port. The caller also checks that the certificate names the address. */
  public PeerTls forPeers(Path trusted) {
    return new PeerTls(
        build(() -> server(trusted)),
        build(
            () ->
                SslContextBuilder.forClient()
                    .keyManager(certificate.toFile(), key.toFile())
                    .trustManager(trusted.toFile())
                    .endpointIdentificationAlgorithm("HTTPS")));
  }

  private SslContextBuilder server(@Nullable Path trusted) {
    SslContextBuilder builder =
        SslContextBuilder.forServer(readable(certificate).toFile(), readable(key).toFile());
    return trusted == null
        ? builder
        : builder.trustManager(readable(trusted).toFile()).clientAuth(ClientAuth.REQUIRE);
  }

  private static Path readable(Path file) {
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      throw new IllegalArgumentException(file + " is not a readable file");
    }
    return file;
  }

  private static SslContext build(Supplier<SslContextBuilder> builder) {
    try {
      return builder.get().sslProvider(SslProvider.JDK).protocols("TLSv1.3", "TLSv1.2").build();
    } catch (SSLException | IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "Cannot set up TLS: %s. Certificates must be PEM, and a key unencrypted PKCS #8 in PEM."
              .formatted(e.getMessage()),
          e);
    }
  }
}
