package io.colonnade.driver.internal.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.Tls;
import io.colonnade.driver.internal.concurrent.GuardedFuture;
import io.colonnade.driver.internal.concurrent.Threads;
import io.colonnade.driver.internal.connection.ConnectionSettings.Credentials;
import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorCode;
import io.colonnade.protocol.frame.FramingException;
import io.colonnade.protocol.message.Request;
import io.colonnade.protocol.message.Response;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.concurrent.Future;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * Opens connections: name resolution, TCP, TLS, the choice of protocol version, and authentication.
 * Thread-safe.
 */
public final class Connector {
  private static final WriteBufferWaterMark CONGESTION = new WriteBufferWaterMark(2 << 20, 4 << 20);

  private final ConnectionSettings settings;
  private final Threads threads;

  public Connector(ConnectionSettings settings, Threads threads) {
    this.settings = settings;
    this.threads = threads;
  }

  /** How long a node may take over a handshake, or over a query of the driver's own. */
  public Duration timeout() {
    return settings.connectTimeout();
  }

  /** Looks an unresolved address up again, which may block. The results keep its name, for TLS. */
  public List<InetSocketAddress> resolve(InetSocketAddress address) throws UnknownHostException {
    if (!address.isUnresolved()) {
      return List.of(address);
    }
    String name = address.getHostString();
    Function<String, List<InetAddress>> resolver = settings.resolver();
    List<InetSocketAddress> resolved = new ArrayList<>();
    for (InetAddress each :
        resolver == null ? List.of(InetAddress.getAllByName(name)) : resolver.apply(name)) {
      resolved.add(
          new InetSocketAddress(
              InetAddress.getByAddress(name, each.getAddress()), address.getPort()));
    }
    if (resolved.isEmpty()) {
      throw new UnknownHostException(name);
    }
    return resolved;
  }

  /** Opens a connection that is ready for requests. The future completes on the given loop. */
  public CompletableFuture<Connection> connect(InetSocketAddress address, EventLoop loop) {
    CompletableFuture<Connection> ready = new CompletableFuture<>();
    ProtocolVersion newest = requireNonNull(ProtocolVersion.of(settings.protocolVersion()));
    if (address.isUnresolved()) {
      threads.workers().execute(() -> resolveAndOpen(address, loop, newest, ready));
    } else {
      loop.execute(() -> open(address, loop, newest, ready));
    }
    return ready;
  }

  private void resolveAndOpen(
      InetSocketAddress address,
      EventLoop loop,
      ProtocolVersion version,
      CompletableFuture<Connection> ready) {
    try {
      InetSocketAddress resolved = resolve(address).get(0);
      loop.execute(() -> open(resolved, loop, version, ready));
    } catch (UnknownHostException | RuntimeException e) {
      if (!loop.isShuttingDown()) {
        loop.execute(() -> ready.completeExceptionally(e));
      }
    }
  }

  private void open(
      InetSocketAddress address,
      EventLoop loop,
      ProtocolVersion version,
      CompletableFuture<Connection> ready) {
    Connection connection;
    Channel channel;
    try {
      Tls tls = settings.tls();
      SSLEngine engine =
          tls == null ? null : tls.newEngine(address.getHostString(), address.getPort());
      SocketChannel socket = SocketChannel.open();
      channel = newChannel(socket, engine, loop);
      connection = new Connection(channel, socket, address, version, settings);
    } catch (IOException | RuntimeException e) {
      ready.completeExceptionally(e);
      return;
    }
    channel.pipeline().addLast(connection);
    Future<?> timer =
        loop.schedule(
            () ->
                connection.abort(
                    new IOException(
                        "no answer within " + timeout().toMillis() + " ms of connecting")),
            timeout().toNanos(),
            TimeUnit.NANOSECONDS);
    transportReady(channel, address, connection)
        .thenCompose(connected -> startUp(connection))
        .whenComplete(
            (done, wrapped) -> {
              timer.cancel(false);
              if (wrapped == null) {
                connection.startHeartbeats();
                ready.complete(connection);
                return;
              }
              Throwable failure = GuardedFuture.unwrap(wrapped);
              connection.abort(failure);
              if (version == ProtocolVersion.V5
                  && failure instanceof CqlException error
                  && error.code() == ErrorCode.PROTOCOL_ERROR) {
                open(address, loop, ProtocolVersion.V4, ready);
              } else {
                ready.completeExceptionally(failure);
              }
            });
  }

  private static Channel newChannel(
      SocketChannel socket, @Nullable SSLEngine engine, EventLoop loop) {
    Channel channel = new NioSocketChannel(socket);
    channel
        .config()
        .setAllocator(PooledByteBufAllocator.DEFAULT)
        .setRecvByteBufAllocator(new AdaptiveRecvByteBufAllocator(16 << 10, 64 << 10, 256 << 10))
        .setWriteBufferWaterMark(CONGESTION)
        .setConnectTimeoutMillis(0)
        .setOption(ChannelOption.TCP_NODELAY, true);
    if (engine != null) {
      SslHandler handler = new SslHandler(engine);
      handler.setHandshakeTimeoutMillis(0);
      channel.pipeline().addLast(handler);
    }
    loop.register(channel);
    return channel;
  }

  private static CompletableFuture<Void> transportReady(
      Channel channel, InetSocketAddress address, Connection connection) {
    CompletableFuture<Void> ready = new CompletableFuture<>();
    connection.whenUnusable().thenAccept(ready::completeExceptionally);
    SslHandler tls = channel.pipeline().get(SslHandler.class);
    channel
        .connect(address)
        .addListener(
            connected -> {
              if (tls == null || !connected.isSuccess()) {
                settle(connected, ready);
              } else {
                tls.handshakeFuture().addListener(secured -> settle(secured, ready));
              }
            });
    return ready;
  }

  private static void settle(Future<?> step, CompletableFuture<Void> ready) {
    if (step.isSuccess()) {
      ready.complete(null);
    } else {
      ready.completeExceptionally(step.cause());
    }
  }

  private CompletableFuture<Response> startUp(Connection connection) {
    Map<String, String> options = new HashMap<>();
    options.put(Request.Startup.CQL_VERSION, "3.0.0");
    options.put("DRIVER_NAME", "Colonnade");
    if (settings.lz4()) {
      options.put(Request.Startup.COMPRESSION, Request.Startup.LZ4);
    }
    connection.beforeStartup();
    return connection
        .call(new Request.Startup(options))
        .thenCompose(
            response -> {
              connection.afterStartup();
              return response instanceof Response.Authenticate
                  ? authenticate(connection)
                  : CompletableFuture.completedFuture(expect(Response.Ready.class, response));
            });
  }

  private CompletableFuture<Response> authenticate(Connection connection) {
    Credentials credentials = settings.credentials();
    if (credentials == null) {
      throw new CqlException(
          ErrorCode.BAD_CREDENTIALS,
          "the node needs a user name and password, and the session has none");
    }
    // SASL PLAIN, with no separate identity to act as.
    byte[] token = ('\0' + credentials.username() + '\0' + credentials.password()).getBytes(UTF_8);
    return connection
        .call(new Request.AuthResponse(token))
        .thenApply(response -> expect(Response.AuthSuccess.class, response));
  }

  private static Response expect(Class<? extends Response> expected, Response response) {
    if (!expected.isInstance(response)) {
      throw new ColonnadeException(
          "the handshake expected "
              + expected.getSimpleName()
              + ", but the node sent "
              + response.getClass().getSimpleName());
    }
    return response;
  }

  /** A failure to connect or to get an answer, in a few words. */
  public static String describe(Throwable wrapped) {
    Throwable failure = GuardedFuture.unwrap(wrapped);
    String message = requireNonNullElse(failure.getMessage(), failure.getClass().getSimpleName());
    if (failure instanceof UnknownHostException) {
      return "unknown host: " + message;
    }
    if (failure instanceof FramingException) {
      return "not the native protocol, or TLS on one side only: " + message;
    }
    return failure instanceof SSLException ? "TLS failed: " + message : message;
  }
}
