package io.colonnade.it.security;

import com.google.common.base.Suppliers;
import io.colonnade.servers.Identity;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;

/** The self-signed identities of these tests, made once because each takes a run of keytool. */
record Certificates(Identity server, Identity client, Identity stranger) {
  private static final Supplier<Certificates> SHARED = Suppliers.memoize(Certificates::create);

  static Certificates shared() {
    return SHARED.get();
  }

  private static Certificates create() {
    try {
      Path folder = Files.createTempDirectory(Files.createDirectories(Path.of("target")), "tls");
      return new Certificates(
          Identity.create(folder, "server", "ip:127.0.0.1"),
          Identity.create(folder, "client", "dns:application.test"),
          Identity.forLoopback(folder, "stranger"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
