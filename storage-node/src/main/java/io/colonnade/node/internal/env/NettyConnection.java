package io.colonnade.node.internal.env;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Packets over one TCP channel. Each has a header of two ints: its length and its CRC-32C. */
final class NettyConnection extends ByteToMessageDecoder implements Network.Connection {
  private static final int HEADER_BYTES = 2 * Integer.BYTES;
  private static final int MAX_PACKET_BYTES = 256 << 20;

  /** The first packet only says who is calling, so a stranger cannot make us buffer much. */
  private static final int MAX_FIRST_PACKET_BYTES = 1 << 10;

  private final Network.Receiver receiver;
  private final CRC32C checksum = new CRC32C();
  private int packetLimit;
  private @Nullable Channel channel;
  private boolean closed;

  NettyConnection(boolean inbound, Function<Network.Connection, Network.Receiver> receiver) {
    this.packetLimit = inbound ? MAX_FIRST_PACKET_BYTES : MAX_PACKET_BYTES;
    this.receiver = receiver.apply(this);
  }

  @Override
  public void send(byte[] packet, int length) {
    Channel open = Objects.requireNonNull(channel);
    ByteBuf frame = open.alloc().ioBuffer(HEADER_BYTES + length);
    frame.writeInt(length).writeInt(checksumOf(packet, length)).writeBytes(packet, 0, length);
    open.writeAndFlush(frame, open.voidPromise());
  }

  @Override
  public boolean isCongested() {
    return channel != null && channel.isActive() && !channel.isWritable();
  }

  @Override
  public void close() {
    if (channel != null) {
      channel.close();
    }
  }

  @Override
  public void handlerAdded(ChannelHandlerContext context) {
    channel = context.channel();
  }

  @Override
  public void channelActive(ChannelHandlerContext context) {
    if (context.pipeline().get(SslHandler.class) == null) {
      receiver.onOpen();
    }
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event instanceof SslHandshakeCompletionEvent handshake) {
      if (handshake.isSuccess()) {
        receiver.onOpen();
      } else {
        fail("the TLS handshake failed: " + describe(handshake.cause()));
      }
    }
  }

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> unused) {
    while (!closed && in.readableBytes() >= HEADER_BYTES) {
      int length = in.getInt(in.readerIndex());
      if (length < 0 || length > packetLimit) {
        fail(
            "it does not speak the peer protocol; check the port, and that both ends agree on TLS");
      } else if (in.readableBytes() - HEADER_BYTES >= length) {
        readPacket(in, length);
      } else {
        return;
      }
    }
    if (closed) {
      in.skipBytes(in.readableBytes());
    }
  }

  private void readPacket(ByteBuf in, int length) {
    int expected = in.skipBytes(Integer.BYTES).readInt();
    byte[] packet = new byte[length];
    in.readBytes(packet);
    if (checksumOf(packet, length) == expected) {
      packetLimit = MAX_PACKET_BYTES;
      receiver.onPacket(packet);
    } else {
      fail("a packet failed its checksum");
    }
  }

  private int checksumOf(byte[] packet, int length) {
    checksum.reset();
    checksum.update(packet, 0, length);
    return (int) checksum.getValue();
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) throws Exception {
    super.channelInactive(context);
    fail("the connection was closed");
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    fail(describe(cause));
  }

  /** Ends the connection, and tells the receiver unless it knows. */
  void fail(String reason) {
    if (!closed) {
      closed = true;
      close();
      receiver.onClose(reason);
    }
  }

  static String describe(Throwable cause) {
    return cause.getMessage() == null ? cause.toString() : cause.getMessage();
  }
}
