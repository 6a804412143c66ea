package io.colonnade.driver;

import com.google.common.net.HostAndPort;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;

/** Reads {@code host}, {@code host:port}, {@code [IPv6]:port} and lists of them. */
final class ContactPoints {
  static final int DEFAULT_PORT = 9042;

  private ContactPoints() {}

  /** The addresses are left unresolved. */
  static List<InetSocketAddress> parse(String list) {
    List<InetSocketAddress> points = new ArrayList<>();
    for (String point : list.split(",", -1)) {
      points.add(parseOne(point.strip()));
    }
    return points;
  }

  private static InetSocketAddress parseOne(String point) {
    if (point.contains("@") || point.contains("/")) {
      // The text is not repeated, since it may hold a password.
      throw new IllegalArgumentException(
          "A contact point is host or host:port. For more, use a URI that starts with colonnade://.");
    }
    try {
      HostAndPort parsed = HostAndPort.fromString(point);
      if (parsed.getHost().isEmpty()
          || parsed.getHost().contains(" ")
          || parsed.getPortOrDefault(DEFAULT_PORT) == 0) {
        throw new IllegalArgumentException("The host or the port is missing");
      }
      return InetSocketAddress.createUnresolved(
          parsed.getHost(), parsed.getPortOrDefault(DEFAULT_PORT));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "Expected a contact point such as host, host:9042 or [::1]:9042, but got \""
              + point
              + "\".",
          e);
    }
  }
}
