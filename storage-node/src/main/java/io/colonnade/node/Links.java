package io.colonnade.node;

import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.env.Network;
import java.net.InetSocketAddress;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The outgoing links of one node of a {@link LocalCluster}, which a test can cut. Every request
 * travels on a connection that its sender made, so cutting at both ends parts two nodes.
 */
final class Links {
  private static final String REASON = "the link is cut";

  private final Set<InetSocketAddress> cut = ConcurrentHashMap.newKeySet();
  private final Set<Link> open = ConcurrentHashMap.newKeySet();

  void cut(InetSocketAddress peer) {
    cut.add(peer);
    for (Link link : open) {
      if (link.peer.equals(peer)) {
        link.loop.execute(() -> link.onClose(REASON));
      }
    }
  }

  void heal(InetSocketAddress peer) {
    cut.remove(peer);
  }

  /** The network as the node gets it, on each start. */
  Network around(Network network) {
    open.clear();
    return new Network() {
      @Override
      public void listen(Acceptor acceptor) {
        network.listen(acceptor);
      }

      @Override
      public Connection connect(Loop loop, InetSocketAddress address, Receiver receiver) {
        Link link = new Link(loop, address, receiver);
        open.add(link);
        return network.connect(loop, address, link);
      }
    };
  }

  /** Tells the receiver that a cut connection has ended, and it closes it. */
  private final class Link implements Network.Receiver {
    private final Loop loop;
    private final InetSocketAddress peer;
    private final Network.Receiver receiver;

    Link(Loop loop, InetSocketAddress peer, Network.Receiver receiver) {
      this.loop = loop;
      this.peer = peer;
      this.receiver = receiver;
    }

    @Override
    public void onOpen() {
      if (cut.contains(peer)) {
        onClose(REASON);
      } else if (open.contains(this)) {
        receiver.onOpen();
      }
    }

    @Override
    public void onPacket(byte[] packet) {
      if (open.contains(this)) {
        receiver.onPacket(packet);
      }
    }

    @Override
    public void onClose(String reason) {
      if (open.remove(this)) {
        receiver.onClose(reason);
      }
    }
  }
}
