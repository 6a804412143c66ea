package io.colonnade.node.internal.messaging;

import java.net.InetSocketAddress;
import java.util.UUID;

/** A node that messages can be sent to. Whatever answers at the address must have the host id. */
public interface Peer {
  UUID hostId();

  InetSocketAddress peerAddress();
}
