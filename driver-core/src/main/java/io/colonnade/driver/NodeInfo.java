package io.colonnade.driver;

import java.net.InetSocketAddress;
import java.util.UUID;

/**
 * A node of the cluster. The same host id is the same node, wherever it listens.
 *
 * @param address where this session connects to it, after translation
 */
public record NodeInfo(
    UUID hostId, InetSocketAddress address, String dataCenter, String rack, String releaseVersion) {
  @Override
  public String toString() {
    return address.getHostString() + ":" + address.getPort();
  }
}
