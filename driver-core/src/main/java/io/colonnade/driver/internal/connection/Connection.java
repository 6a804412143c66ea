package io.colonnade.driver.internal.connection;

import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.bytes.WireReader;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.frame.FrameListener;
import io.colonnade.protocol.frame.FrameReader;
import io.colonnade.protocol.frame.FrameWriter;
import io.colonnade.protocol.frame.Frames;
import io.colonnade.protocol.message.Event;
import io.colonnade.protocol.message.Request;
import io.colonnade.protocol.message.Response;
import io.colonnade.protocol.message.ResponseExtras;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoop;
import io.netty.handler.codec.DecoderException;
import io.netty.util.concurrent.ScheduledFuture;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One socket, on which many exchanges run at once. Its loop owns all its state; only {@link #call},
 * {@link #sendFromCaller}, {@link #close}, {@link #load}, {@link #isStalled} and {@link
 * #whenUnusable} may be used from other threads.
 *
 * <p>Exchanges wait in a backlog while there is no free stream id or the socket is congested. All
 * that is written in one turn of the loop goes out in one write.
 */
public final class Connection extends ChannelInboundHandlerAdapter implements FrameListener {
  private static final Logger LOG = LoggerFactory.getLogger(Connection.class);
  private static final long MAX_TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  /** While answers are owed, the node is probed after this many silent ticks. */
  private static final int TICKS_TO_PROBE = 2;

  /** After this many it has stalled, which leaves time for another node within a usual timeout. */
  private static final int TICKS_TO_STALL = 8;

  /** More than any connection that answers can have waiting. */
  private static final int STALLED_LOAD = 1 << 28;

  /** The largest request for {@link #sendFromCaller}. */
  public static final int MAX_BYTES_FROM_CALLER = 32 << 10;

  /** How soon the loop learns of a request from {@link #sendFromCaller}, at the latest. */
  public static final long MAX_UNNOTICED_NANOS = MAX_TICK_NANOS;

  private final Channel channel;
  private final Shortcut shortcut;
  private final InetSocketAddress address;
  private final ProtocolVersion version;
  private final ConnectionSettings settings;
  private final FrameReader reader = FrameReader.ofResponses(Frames.MAX_BODY_BYTES, this);
  private final FrameWriter writer;
  private final Streams streams;
  private final ArrayDeque<Exchange> backlog = new ArrayDeque<>();
  private final CompletableFuture<Throwable> unusable = new CompletableFuture<>();
  private final Runnable flushTask = this::flush;
  private final long tickNanos;
  private final long ticksPerHeartbeat;

  private Consumer<Event> events = event -> {};
  private @Nullable ScheduledFuture<?> ticker;
  private @Nullable Throwable refusal;
  private boolean flushScheduled;
  private boolean shortcutOffered;

  // Silence is counted in ticks and not in time, so that a pause of this JVM does not look like a
  // dead node.
  private long silentTicks;
  private long ticksOwingAnswers;
  private volatile boolean stalled;

  Connection(
      Channel channel,
      SocketChannel socket,
      InetSocketAddress address,
      ProtocolVersion version,
      ConnectionSettings settings) {
    this.channel = channel;
    this.address = address;
    this.version = version;
    this.settings = settings;
    this.streams = new Streams(settings.maxInFlight() + 1);
    this.writer =
        FrameWriter.ofRequests(
            channel.alloc(), buffer -> channel.write(buffer, channel.voidPromise()));
    this.shortcut =
        new Shortcut(socket, version, settings.lz4(), () -> loop().execute(this::closeShortcut));
    long heartbeatNanos = settings.heartbeatInterval().toNanos();
    this.tickNanos = Math.min(MAX_TICK_NANOS, heartbeatNanos / 4);
    this.ticksPerHeartbeat = heartbeatNanos / tickNanos;
  }

  public InetSocketAddress address() {
    return address;
  }

  public EventLoop loop() {
    return channel.eventLoop();
  }

  /** The exchanges in flight or waiting. A stalled connection counts as the most loaded. */
  public int load() {
    return stalled ? STALLED_LOAD : streams.inFlight() + backlog.size();
  }

  /** Whether the node owes answers and has sent nothing for seconds, not even for a heartbeat. */
  public boolean isStalled() {
    return stalled;
  }

  /** Completes on the loop, with the reason, once this connection takes no more exchanges. */
  public CompletableFuture<Throwable> whenUnusable() {
    return unusable;
  }

  public void send(Exchange exchange) {
    closeShortcut();
    if (refusal != null) {
      exchange.onLost(false, refusal);
    } else if (backlog.isEmpty() && hasRoom()) {
      write(exchange);
    } else {
      backlog.add(exchange);
    }
  }

  /** Whether {@link #sendFromCaller} is worth trying. */
  public boolean isIdle() {
    return shortcut.isOpen();
  }

  /** Writes on this thread, if the connection is idle and has no TLS. Returns whether it did. */
  public boolean sendFromCaller(Exchange exchange) {
    return shortcut.send(exchange);
  }

  private void offerShortcutIfIdle() {
    if (streams.inFlight() > 0 || shortcutOffered || ticker == null || settings.tls() != null) {
      return;
    }
    // A node may refuse a request before it has read all of it, so bytes can still be waiting.
    boolean allWritten =
        channel.bytesBeforeUnwritable() >= channel.config().getWriteBufferHighWaterMark();
    if (refusal == null && backlog.isEmpty() && !flushScheduled && allWritten) {
      shortcutOffered = true;
      shortcut.open(streams.nextId());
    }
  }

  /** Comes before every use of the socket or the streams. */
  private void closeShortcut() {
    Shortcut.Sent sent = shortcutOffered ? shortcut.close() : null;
    shortcutOffered = false;
    if (sent != null) {
      streams.add(sent.exchange());
      sent.exchange().whenSentFromCaller();
      if (sent.unwritten().isReadable()) {
        channel.writeAndFlush(sent.unwritten(), channel.voidPromise());
      }
    }
  }

  /** Sends a message of the driver's own. The answer completes the future on the loop. */
  public CompletableFuture<Response> call(Request request) {
    Call call = new Call(request);
    try {
      channel.eventLoop().execute(() -> send(call));
    } catch (RejectedExecutionException e) {
      call.completeExceptionally(new IOException("the session is closed", e));
    }
    return call;
  }

  /** Asks for the node's events, which then arrive on the loop. */
  public CompletableFuture<Response> register(Consumer<Event> listener) {
    channel.eventLoop().execute(() -> events = listener);
    return call(new Request.Register(EnumSet.allOf(Event.Type.class)));
  }

  /** Sends a heartbeat at the next tick, as if the node had been silent for a whole interval. */
  public void suspect() {
    silentTicks = Math.max(silentTicks, ticksPerHeartbeat - 1);
  }

  public void close() {
    if (channel.isOpen()) {
      channel.close();
    }
  }

  /** Call before STARTUP is sent: in version 4, its answer may already be compressed. */
  void beforeStartup() {
    if (version == ProtocolVersion.V4) {
      reader.start(version, settings.lz4());
    }
  }

  /** Call while STARTUP's answer is being delivered, since the very next byte is framed anew. */
  void afterStartup() {
    reader.start(version, settings.lz4());
    writer.start(version, settings.lz4());
  }

  void startHeartbeats() {
    if (refusal == null) {
      ticker =
          channel
              .eventLoop()
              .scheduleWithFixedDelay(this::tick, tickNanos, tickNanos, TimeUnit.NANOSECONDS);
    }
  }

  /**
   * The last stream id is kept for the heartbeat, so that slow requests do not look like a dead
   * node.
   */
  private boolean hasRoom() {
    return streams.inFlight() < settings.maxInFlight() && channel.isWritable();
  }

  private void write(Exchange exchange) {
    exchange.write(
        writer.begin(version, exchange.flags(), streams.nextId(), exchange.opcode()), version);
    streams.add(exchange);
    writer.end();
    if (!flushScheduled) {
      flushScheduled = true;
      channel.eventLoop().execute(flushTask);
    }
  }

  private void flush() {
    flushScheduled = false;
    writer.flush();
    channel.flush();
  }

  private void drainBacklog() {
    while (!backlog.isEmpty() && hasRoom()) {
      Exchange next = backlog.remove();
      if (!next.isAbandoned()) {
        write(next);
      }
    }
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    ByteBuf bytes = (ByteBuf) message;
    silentTicks = 0;
    ticksOwingAnswers = 0;
    if (stalled) {
      stalled = false;
    }
    try {
      reader.read(bytes);
    } finally {
      bytes.release();
    }
    drainBacklog();
  }

  @Override
  public void onFrame(
      ProtocolVersion frameVersion, int flags, int stream, int opcode, byte[] body) {
    Exchange exchange = answered(stream);
    if (exchange == null && stream != Frames.EVENT_STREAM) {
      abort(new IOException("the node answered on stream " + stream + ", which is not in use"));
      return;
    }
    ResponseExtras extras;
    Response response;
    try {
      WireReader in = new WireReader(body);
      extras = ResponseExtras.read(in, flags);
      response = Response.read(in, frameVersion, opcode);
    } catch (RuntimeException e) {
      unreadable(exchange, CqlException.from(e));
      return;
    }
    if (exchange != null) {
      exchange.onResponse(this, extras, response);
    } else if (response instanceof Event event) {
      events.accept(event);
    }
  }

  @Override
  public void onDiscarded(ProtocolVersion frameVersion, int stream, CqlException reason) {
    unreadable(answered(stream), reason);
  }

  /** The shortcut opens before the caller is woken, which may send again at once. */
  private @Nullable Exchange answered(int stream) {
    closeShortcut();
    Exchange exchange = streams.remove(stream);
    offerShortcutIfIdle();
    return exchange;
  }

  private void unreadable(@Nullable Exchange exchange, CqlException cause) {
    if (exchange != null) {
      exchange.onUnreadable(cause);
    } else {
      LOG.debug("Ignored an event from {} that could not be decoded", address, cause);
    }
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext context) {
    // Netty reports this from inside a write, when the frame writer must not be called again.
    channel.eventLoop().execute(this::drainBacklog);
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    abort(new IOException("the connection was closed"));
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    abort(cause instanceof DecoderException && cause.getCause() != null ? cause.getCause() : cause);
  }

  private void tick() {
    closeShortcut();
    silentTicks++;
    if (silentTicks == ticksPerHeartbeat) {
      reader.trim();
      writer.trim();
      sendHeartbeat();
    } else if (silentTicks >= 2 * ticksPerHeartbeat) {
      abort(new IOException("the node did not answer a heartbeat"));
    }
    if (streams.inFlight() > 0 || refusal != null) {
      backlog.removeIf(Exchange::isAbandoned);
      retireIfClogged();
    }
    if (streams.inFlight() > 0) {
      watchForStall();
    }
    offerShortcutIfIdle();
  }

  private void sendHeartbeat() {
    if (!streams.isFull()) {
      write(new Call(new Request.Options()));
    }
  }

  /**
   * Tells a node that hangs from one that is slow, which still answers a heartbeat. The connection
   * stays open, since a request that cannot be repeated has no other hope.
   */
  private void watchForStall() {
    ticksOwingAnswers++;
    if (ticksOwingAnswers == TICKS_TO_PROBE && silentTicks < ticksPerHeartbeat) {
      sendHeartbeat();
    } else if (ticksOwingAnswers >= TICKS_TO_STALL) {
      stalled = true;
      List<Exchange> waiting = new ArrayList<>(streams.all());
      waiting.addAll(backlog);
      waiting.forEach(Exchange::whenStalled);
    }
  }

  /** Gives way to a fresh connection when too many ids are held for answers that may never come. */
  private void retireIfClogged() {
    int abandoned = streams.countAbandoned();
    if (abandoned > settings.maxInFlight() / 2) {
      retire(new IOException(abandoned + " requests were never answered"));
    }
    if (refusal != null && abandoned == streams.inFlight()) {
      close();
    }
  }

  /** Takes no more exchanges, and closes once those in flight have ended or been abandoned. */
  public void retire(Throwable reason) {
    closeShortcut();
    if (refusal != null) {
      return;
    }
    refusal = reason;
    // The owner hears first, so that exchanges which are routed anew do not come back here.
    unusable.complete(reason);
    for (Exchange next = backlog.poll(); next != null; next = backlog.poll()) {
      next.onLost(false, reason);
    }
  }

  /** Closes the socket, and fails all that is under way. */
  void abort(Throwable cause) {
    reader.close();
    if (ticker != null) {
      ticker.cancel(false);
    }
    retire(cause);
    for (int id = 0; streams.inFlight() > 0; id++) {
      Exchange exchange = streams.remove(id);
      if (exchange != null) {
        exchange.onLost(true, cause);
      }
    }
    close();
  }
}
