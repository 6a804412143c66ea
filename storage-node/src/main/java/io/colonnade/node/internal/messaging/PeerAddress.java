package io.colonnade.node.internal.messaging;

import io.colonnade.node.internal.env.Addresses;
import java.net.InetSocketAddress;
import java.util.UUID;

/** A peer of which no more is known than where to reach it. */
public record PeerAddress(UUID hostId, InetSocketAddress peerAddress) implements Peer {
  @Override
  public String toString() {
    return Addresses.format(peerAddress);
  }
}
