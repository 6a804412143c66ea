package io.colonnade.driver.internal.connection;

import io.colonnade.driver.Tls;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How to open and keep a connection.
 *
 * @param resolver turns a host name into its addresses, and may block
 */
public record ConnectionSettings(
    @Nullable Credentials credentials,
    @Nullable Tls tls,
    boolean lz4,
    int protocolVersion,
    Duration connectTimeout,
    Duration heartbeatInterval,
    int maxInFlight,
    @Nullable Function<String, List<InetAddress>> resolver) {

  /** A role's name and password. */
  public record Credentials(String username, String password) {
    @Override
    public String toString() {
      return username;
    }
  }
}
