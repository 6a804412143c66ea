package io.colonnade.servers.proxy;

import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.message.Opcode;
import io.colonnade.protocol.message.Prepared;
import io.colonnade.protocol.message.Request;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** One client's connection through the proxy, with a thread for each direction. */
final class Tunnel {
  private final FaultProxy proxy;
  private final InetSocketAddress address;
  private final int number;
  private final FrameSocket client;
  private final FrameSocket node;
  private final Map<Integer, Consumer<Frame>> replyHandlers = new ConcurrentHashMap<>();
  private volatile boolean lz4;
  private volatile boolean silenced;

  Tunnel(FaultProxy proxy, int number, Socket clientSocket, Socket nodeSocket) throws IOException {
    this.proxy = proxy;
    this.number = number;
    this.address = (InetSocketAddress) nodeSocket.getRemoteSocketAddress();
    this.client = new FrameSocket(clientSocket, true, this::onRequest);
    this.node = new FrameSocket(nodeSocket, false, this::onReply);
  }

  void start() {
    FaultProxy.startThread(() -> pump(client));
    FaultProxy.startThread(() -> pump(node));
  }

  void silence() {
    silenced = true;
  }

  void cut() {
    client.close();
    node.close();
    proxy.onClosed(this);
  }

  private void pump(FrameSocket from) {
    try {
      from.readAll();
    } catch (IOException closed) {
      // Either end may reset its connection, which is no different here from closing it.
    } finally {
      cut();
    }
  }

  private void onRequest(Frame frame) {
    if (silenced) {
      return;
    }
    Request request = Request.read(frame.version(), frame.flags(), frame.opcode(), frame.body());
    if (request instanceof Request.Startup startup) {
      lz4 = startup.options().containsKey(Request.Startup.COMPRESSION);
      client.startReading(frame.version(), lz4);
      if (frame.version() == ProtocolVersion.V4) {
        node.startReading(frame.version(), lz4);
      }
    }
    proxy.faultFor(address, number, request).apply(new Passing(frame, request));
  }

  private void onReply(Frame frame) {
    Consumer<Frame> handler = replyHandlers.remove(frame.stream());
    if (handler != null) {
      handler.accept(frame);
    } else if (!silenced && proxy.passesEvents()) {
      client.send(frame);
    }
  }

  private final class Passing implements Fault.Passage {
    private final Frame frame;
    private final Request request;

    Passing(Frame frame, Request request) {
      this.frame = frame;
      this.request = request;
    }

    @Override
    public Frame request() {
      return frame;
    }

    @Override
    public void forward(Consumer<Frame> onReply) {
      replyHandlers.put(
          frame.stream(),
          reply -> {
            if (acceptsStartup(reply)) {
              node.startReading(reply.version(), lz4);
              node.startWriting(reply.version(), lz4);
            } else if (request instanceof Request.Prepare prepare
                && reply.response() instanceof Prepared prepared) {
              proxy.onPrepared(prepared.id(), prepare.cql());
            }
            onReply.accept(reply);
          });
      node.send(frame);
    }

    @Override
    public void reply(Frame reply) {
      if (silenced) {
        return;
      }
      // No other frame may come between the answer to STARTUP and the change of framing.
      synchronized (client) {
        client.send(reply);
        if (acceptsStartup(reply)) {
          client.startWriting(reply.version(), lz4);
        }
      }
    }

    @Override
    public void cut() {
      Tunnel.this.cut();
    }

    private boolean acceptsStartup(Frame reply) {
      return request instanceof Request.Startup && reply.opcode() != Opcode.ERROR;
    }
  }
}
