package io.colonnade.driver;

import java.net.InetSocketAddress;

/**
 * Why one node did not serve a request.
 *
 * @param reason what happened there, or why the node was skipped
 */
public record NodeFailure(InetSocketAddress address, String reason) {
  @Override
  public String toString() {
    return address.getHostString() + ":" + address.getPort() + "  " + reason;
  }
}
