package io.colonnade.node.internal.env;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;

/** Resolved socket addresses as text and as bytes. Nothing here looks up a name. */
public final class Addresses {
  private Addresses() {}

  /** As {@code 10.0.0.1:9042} or {@code [::1]:9042}. */
  public static String format(InetSocketAddress address) {
    String host = InetAddresses.toAddrString(address.getAddress());
    return HostAndPort.fromParts(host, address.getPort()).toString();
  }

  public static void write(InetSocketAddress address, BinaryWriter out) {
    out.writeBytes(address.getAddress().getAddress()).writeVarInt(address.getPort());
  }

  public static InetSocketAddress read(BinaryReader in) {
    try {
      return new InetSocketAddress(InetAddress.getByAddress(in.readBytes()), in.readVarInt());
    } catch (UnknownHostException | IllegalArgumentException e) {
      throw new FormatException("Expected an IP address and a port: " + e.getMessage());
    }
  }
}
