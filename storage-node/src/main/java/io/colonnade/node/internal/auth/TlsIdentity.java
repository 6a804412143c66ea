package io.colonnade.node.internal.auth;

import io.colonnade.node.internal.env.PeerTls;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** A node's certificate chain and key, as PEM files, and the TLS contexts that present them. */
public record TlsIdentity(Path certificate, Path key) {
  /** The context of the client port. With {@code trusted}, clients need a certificate. */
  public SslContext forClients(@Nullable Path trusted) {
    requireMatchingKey();
    return build(() -> server(trusted));
  }

  /** Both ends of the peer port. The calling end checks that the certificate names the address. */
  public PeerTls forPeers(Path trusted) {
    requireMatchingKey();
    return new PeerTls(
        build(() -> server(trusted)),
        build(
            () ->
                SslContextBuilder.forClient()
                    .keyManager(certificate.toFile(), key.toFile())
                    .trustManager(trusted.toFile())
                    .endpointIdentificationAlgorithm("HTTPS")));
  }

  /** TLS takes any key with any certificate, and then fails every handshake. So try one now. */
  private void requireMatchingKey() {
    SslContext serving = build(() -> server(null));
    SslContext calling =
        build(
            () ->
                SslContextBuilder.forClient()
                    .trustManager(certificate.toFile())
                    .endpointIdentificationAlgorithm(null));
    EmbeddedChannel server =
        new EmbeddedChannel(serving.newHandler(UnpooledByteBufAllocator.DEFAULT));
    EmbeddedChannel client =
        new EmbeddedChannel(calling.newHandler(UnpooledByteBufAllocator.DEFAULT));
    try {
      while (!client.outboundMessages().isEmpty()) {
        deliver(client, server);
        deliver(server, client);
      }
    } catch (DecoderException failed) {
      throw new IllegalArgumentException(
          "A TLS handshake with %s and %s fails. Is that the certificate's own key? %s"
              .formatted(certificate, key, failed.getMessage()),
          failed);
    } finally {
      for (EmbeddedChannel end : List.of(client, server)) {
        end.close();
        end.releaseOutbound();
      }
    }
  }

  private static void deliver(EmbeddedChannel from, EmbeddedChannel to) {
    while (!from.outboundMessages().isEmpty()) {
      to.writeInbound(from.<Object>readOutbound());
    }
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
