package io.colonnade.node.internal.env;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.WriteBufferWaterMark;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The peer network over TCP, with mutual TLS if asked. It ends with its environment. */
public final class NettyNetwork implements Network {
  private static final int CONNECT_TIMEOUT_MILLIS = 5_000;
  private static final WriteBufferWaterMark CONGESTION =
      new WriteBufferWaterMark(24 << 20, 32 << 20);

  private final SystemEnvironment env;
  private final @Nullable PeerTls tls;
  private final Channel server;
  private volatile @Nullable Acceptor acceptor;

  /** Binds at once, so that a free port is known. Callers wait until {@link #listen}. */
  public NettyNetwork(SystemEnvironment env, InetSocketAddress address, @Nullable PeerTls tls) {
    this.env = env;
    this.tls = tls;
    server = Listeners.bind(env, address, "other nodes", this::accept);
  }

  public InetSocketAddress address() {
    return (InetSocketAddress) server.localAddress();
  }

  @Override
  public void listen(Acceptor newAcceptor) {
    acceptor = newAcceptor;
    server.config().setAutoRead(true);
  }

  private void accept(Channel channel) {
    channel.config().setWriteBufferWaterMark(CONGESTION);
    if (tls != null) {
      channel.pipeline().addLast(tls.server().newHandler(channel.alloc()));
    }
    Loop loop = env.loopOf(channel.eventLoop());
    Acceptor current = Objects.requireNonNull(acceptor);
    channel.pipeline().addLast(new NettyConnection(true, opened -> current.accept(loop, opened)));
  }

  @Override
  public Connection connect(Loop loop, InetSocketAddress address, Receiver receiver) {
    NettyConnection connection = new NettyConnection(false, opened -> receiver);
    if (env.eventLoopGroup().isShuttingDown()) {
      return connection;
    }
    new Bootstrap()
        .group(env.eventLoopOf(loop))
        .channel(env.channelType())
        .option(ChannelOption.ALLOCATOR, env.allocator())
        .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_TIMEOUT_MILLIS)
        .option(ChannelOption.WRITE_BUFFER_WATER_MARK, CONGESTION)
        .handler(initializer(channel -> prepareOutbound(channel, address, connection)))
        .connect(address)
        .addListener(
            attempt -> {
              if (!attempt.isSuccess()) {
                loop.execute(() -> connection.fail(NettyConnection.describe(attempt.cause())));
              }
            });
    return connection;
  }

  private void prepareOutbound(Channel channel, InetSocketAddress to, NettyConnection connection) {
    if (tls != null) {
      channel
          .pipeline()
          .addLast(tls.client().newHandler(channel.alloc(), to.getHostString(), to.getPort()));
    }
    channel.pipeline().addLast(connection);
  }

  private static ChannelInitializer<Channel> initializer(Consumer<Channel> setUp) {
    return new ChannelInitializer<>() {
      @Override
      protected void initChannel(Channel channel) {
        setUp.accept(channel);
      }
    };
  }
}
