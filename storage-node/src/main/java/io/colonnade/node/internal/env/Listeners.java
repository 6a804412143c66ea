package io.colonnade.node.internal.env;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.function.Consumer;

/** Opens a node's listening ports. */
public final class Listeners {
  private Listeners() {}

  /**
   * Binds a port, on which callers wait until its channel's auto-read is turned on.
   *
   * @param callers who connects to it, for the message if it cannot be bound
   * @param accept sets up each connection, on that connection's loop
   */
  public static Channel bind(
      SystemEnvironment env, InetSocketAddress address, String callers, Consumer<Channel> accept) {
    ChannelFuture bound =
        new ServerBootstrap()
            .group(env.eventLoopGroup())
            .channel(env.serverChannelType())
            .option(ChannelOption.AUTO_READ, false)
            .childOption(ChannelOption.ALLOCATOR, env.allocator())
            .childOption(ChannelOption.TCP_NODELAY, true)
            .childOption(ChannelOption.SO_KEEPALIVE, true)
            .childHandler(
                new ChannelInitializer<>() {
                  @Override
                  protected void initChannel(Channel channel) {
                    accept.accept(channel);
                  }
                })
            .bind(address)
            .awaitUninterruptibly();
    if (!bound.isSuccess()) {
      throw new UncheckedIOException(
          "Cannot listen for %s on %s: %s. Choose another address or port."
              .formatted(callers, Addresses.format(address), bound.cause().getMessage()),
          new IOException(bound.cause()));
    }
    return bound.channel();
  }
}
