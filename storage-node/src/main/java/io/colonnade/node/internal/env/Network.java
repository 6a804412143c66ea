package io.colonnade.node.internal.env;

import java.net.InetSocketAddress;

/**
 * Connections between nodes, which carry whole packets.
 *
 * <p>The first packet of a connection arrives first or not at all. Later ones arrive intact, but a
 * simulation may lose, repeat and reorder them.
 */
public interface Network {
  /** Starts handing inbound connections to {@code acceptor}, each on one of the event loops. */
  void listen(Acceptor acceptor);

  /** Starts to connect, on {@code loop}. The receiver is never called before this returns. */
  Connection connect(Loop loop, InetSocketAddress address, Receiver receiver);

  /** Takes inbound connections. */
  @FunctionalInterface
  interface Acceptor {
    Receiver accept(Loop loop, Connection connection);
  }

  /** The sending side of a connection, confined to its loop. */
  interface Connection {
    /** Sends a copy of the first {@code length} bytes. Only valid once the connection is open. */
    void send(byte[] packet, int length);

    /** Whether so much is waiting to be sent that no more should be added. */
    boolean isCongested();

    /** Closes after what was already sent. The receiver hears of it later. */
    void close();
  }

  /** The receiving side of a connection, called on its loop. */
  interface Receiver {
    /** The connection can carry packets. */
    void onOpen();

    /** The receiver may keep the array. */
    void onPacket(byte[] packet);

    /** The last call, also when the connection never opened. */
    void onClose(String reason);
  }
}
