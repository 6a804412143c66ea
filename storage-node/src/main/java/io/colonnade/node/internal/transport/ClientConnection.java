package io.colonnade.node.internal.transport;

import io.colonnade.node.internal.auth.Authenticator;
import io.colonnade.node.internal.cql.statement.ClientState;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.frame.FrameListener;
import io.colonnade.protocol.frame.FrameReader;
import io.colonnade.protocol.frame.Frames;
import io.colonnade.protocol.frame.FramingException;
import io.colonnade.protocol.message.Event;
import io.colonnade.protocol.message.Opcode;
import io.colonnade.protocol.message.Request;
import io.colonnade.protocol.message.Response;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.DecoderException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One client's connection: it sorts the frames that arrive. Confined to its event loop.
 *
 * <p>A bad body fails its own request. Only bytes that cannot be cut into frames end a connection.
 */
final class ClientConnection extends ChannelInboundHandlerAdapter implements FrameListener {
  private static final Logger log = LoggerFactory.getLogger(ClientConnection.class);

  /** Fewer bytes than this of one frame are not progress, or a trickle could hold memory. */
  private static final int PROGRESS_BYTES = 64 << 10;

  private final ServerContext server;
  private final Channel channel;
  private final Loop loop;
  private final FrameReader reader;
  private final Outbox outbox;
  private final Handshake handshake;
  private final Set<Event.Type> wantedEvents = EnumSet.noneOf(Event.Type.class);
  private final StallWatch handshakeWatch;
  private final StallWatch inputWatch;
  private final StallWatch outputWatch;
  private @Nullable Calls calls;
  private @Nullable String role;
  private long readAtNanos;
  private long bytesRead;
  private long framesRead;

  ClientConnection(ServerContext server, Channel channel, Loop loop) {
    this.server = server;
    this.channel = channel;
    this.loop = loop;
    reader = FrameReader.ofRequests(Limits.HANDSHAKE_MESSAGE_BYTES, server.memory(), this);
    outbox = new Outbox(channel, server.memory(), server.stats());
    handshake = new Handshake(loop, reader, outbox, server.authenticator(), this::open);
    handshakeWatch = new StallWatch(server.limits().stall());
    inputWatch = new StallWatch(server.limits().stall());
    outputWatch = new StallWatch(server.limits().stall());
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    ByteBuf in = (ByteBuf) message;
    readAtNanos = server.clock().nanoTime();
    bytesRead += in.readableBytes();
    outbox.expectFlush();
    try {
      reader.read(in);
    } catch (FramingException broken) {
      outbox.fail(broken.stream(), CqlException.protocol(String.valueOf(broken.getMessage())));
      hangUp();
    } finally {
      in.release();
    }
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext context) {
    outbox.flush();
  }

  @Override
  public void onFrame(ProtocolVersion version, int flags, int stream, int opcode, byte[] body) {
    framesRead++;
    if (calls != null && version == outbox.version() && isStatement(opcode)) {
      calls.submit(flags, stream, opcode, body, readAtNanos);
      return;
    }
    server.memory().release(body.length);
    try {
      adopt(version);
      if (isStatement(opcode)) {
        throw handshake.outOfTurn();
      }
      answer(stream, Request.read(version, flags, opcode, body));
    } catch (CqlException refused) {
      outbox.fail(stream, refused);
    }
  }

  @Override
  public void onDiscarded(ProtocolVersion version, int stream, CqlException reason) {
    framesRead++;
    if (!handshake.hasStarted()) {
      outbox.useVersion(version);
    }
    outbox.fail(stream, reason);
  }

  private static boolean isStatement(int opcode) {
    return opcode == Opcode.EXECUTE
        || opcode == Opcode.QUERY
        || opcode == Opcode.BATCH
        || opcode == Opcode.PREPARE;
  }

  private void adopt(ProtocolVersion version) {
    if (!handshake.hasStarted()) {
      outbox.useVersion(version);
    } else if (version != outbox.version()) {
      throw CqlException.protocol(
          "A frame is in %s, but this connection started in %s"
              .formatted(version, outbox.version()));
    }
  }

  private void answer(int stream, Request request) {
    if (request instanceof Request.Options) {
      outbox.send(stream, Handshake.SUPPORTED);
    } else if (calls != null && request instanceof Request.Register register) {
      wantedEvents.addAll(register.types());
      outbox.send(stream, new Response.Ready());
    } else {
      handshake.accept(stream, request);
    }
  }

  private void open(@Nullable String loggedIn) {
    role = loggedIn;
    reader.setMaxBodyBytes(server.limits().messageBytes());
    ClientState client =
        new ClientState(
            loop,
            outbox.version(),
            (InetSocketAddress) channel.remoteAddress(),
            (InetSocketAddress) channel.localAddress());
    if (role != null) {
      client.logIn(role);
    }
    calls = new Calls(server, channel, outbox, client);
  }

  /** Sends the events that the client asked for, unless its role has lost the right to log in. */
  void publish(List<Event> events) {
    Authenticator authenticator = server.authenticator();
    if (role != null && authenticator != null && !authenticator.mayLogIn(role)) {
      drain();
      return;
    }
    for (Event event : events) {
      if (wantedEvents.contains(event.type())) {
        outbox.send(Frames.EVENT_STREAM, event);
      }
    }
  }

  /** Answers what has been taken, and then closes. */
  void drain() {
    if (calls == null) {
      hangUp();
    } else {
      calls.drain();
    }
  }

  /** Closes the connection if its client has stalled, and frees buffers that lie idle. */
  void sweep(long nowNanos) {
    boolean midFrame = channel.config().isAutoRead() && !reader.isBetweenFrames();
    long backlog = outbox.countBacklog();
    boolean noLogin = handshakeWatch.isStalled(nowNanos, calls == null, 0);
    boolean noInput =
        inputWatch.isStalled(nowNanos, midFrame, framesRead + bytesRead / PROGRESS_BYTES);
    boolean noOutput = outputWatch.isStalled(nowNanos, backlog > 0 || outbox.isClosing(), backlog);
    if (noLogin || noInput || noOutput) {
      log.info("Closing the connection from {}, which has stalled", channel.remoteAddress());
      channel.close();
    }
    reader.trim();
    outbox.trim();
  }

  private void hangUp() {
    reader.close();
    outbox.closeAfterFlush();
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext context) {
    // This fires in the middle of writing a response, so statements must not start from here.
    if (channel.isWritable()) {
      loop.execute(this::resume);
    } else {
      channel.config().setAutoRead(false);
    }
  }

  private void resume() {
    outbox.countBacklog();
    if (calls != null) {
      calls.advance();
    } else {
      channel.config().setAutoRead(channel.isWritable());
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    reader.close();
    outbox.discard();
    if (calls != null) {
      calls.abandon();
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    // Resets and failed TLS handshakes are the client's doing, and anyone can cause them.
    if (cause instanceof IOException || cause instanceof DecoderException) {
      log.debug("The connection from {} failed", channel.remoteAddress(), cause);
    } else {
      log.error("Closing the connection from {}", channel.remoteAddress(), cause);
    }
    channel.close();
  }
}
