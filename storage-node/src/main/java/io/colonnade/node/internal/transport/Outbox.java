package io.colonnade.node.internal.transport;

import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.bytes.WireWriter;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.frame.FrameWriter;
import io.colonnade.protocol.frame.Frames;
import io.colonnade.protocol.message.Response;
import io.colonnade.protocol.message.ResponseExtras;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.socket.DuplexChannel;
import java.util.concurrent.TimeUnit;

/**
 * One connection's responses on their way out. Confined to its event loop.
 *
 * <p>Responses made while the loop reads are flushed when the read ends. Any other queues one flush
 * behind the loop's waiting tasks, so that all the answers of one group commit share a write. Large
 * results and long runs of small ones do not wait for either, so that the client decodes some while
 * the next are made.
 */
final class Outbox {
  private static final long LINGER_MILLIS = 500;
  private static final int EARLY_FLUSH_BYTES = 32 << 10;
  private static final int EARLY_FLUSH_RESPONSES = 32;

  private final Channel channel;
  private final ClientMemory memory;
  private final RequestStats stats;
  private final FrameWriter frames;
  private final Runnable flushTask = this::flush;
  private ProtocolVersion version = ProtocolVersion.V4;
  private boolean flushComing;
  private boolean closing;
  private int unflushedBytes;
  private int unflushedResponses;
  private long backlog;

  Outbox(Channel channel, ClientMemory memory, RequestStats stats) {
    this.channel = channel;
    this.memory = memory;
    this.stats = stats;
    this.frames = FrameWriter.ofResponses(channel.alloc(), this::write);
  }

  ProtocolVersion version() {
    return version;
  }

  void useVersion(ProtocolVersion newVersion) {
    version = newVersion;
  }

  /** Sends all later responses as STARTUP agreed. */
  void startFraming(boolean lz4) {
    frames.start(version, lz4);
  }

  void fail(int stream, CqlException error) {
    stats.recordError(error.code());
    send(stream, new Response.Failure(error));
  }

  void send(int stream, Response response) {
    send(stream, response, ResponseExtras.NONE);
  }

  void send(int stream, Response response, ResponseExtras extras) {
    if (closing) {
      return;
    }
    try {
      WireWriter body = frames.begin(version, extras.flags(), stream, response.opcode());
      extras.write(body);
      response.write(body, version);
      if (frames.bodyLength() > Frames.MAX_BODY_BYTES) {
        throw CqlException.invalid("The result is over the protocol's limit of 256 MiB. Page it.");
      }
    } catch (RuntimeException unwritable) {
      fail(stream, CqlException.from(unwritable));
      return;
    }
    unflushedBytes += frames.bodyLength();
    frames.end();
    if (unflushedBytes >= EARLY_FLUSH_BYTES || ++unflushedResponses >= EARLY_FLUSH_RESPONSES) {
      flushPending();
    } else if (!flushComing) {
      flushComing = true;
      channel.eventLoop().execute(flushTask);
    }
  }

  /** Promises a call to {@link #flush}, so that responses until then need queue none. */
  void expectFlush() {
    flushComing = true;
  }

  void flush() {
    flushComing = false;
    if (!closing) {
      flushPending();
    }
  }

  private void flushPending() {
    unflushedBytes = 0;
    unflushedResponses = 0;
    frames.flush();
    channel.flush();
    countBacklog();
  }

  /** Sends what has been written, and nothing more, and then closes the connection. */
  void closeAfterFlush() {
    if (!closing) {
      frames.flush();
      closing = true;
      channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(sent -> linger());
    }
  }

  /**
   * Closing while the client is still sending would reset the connection, and lose the answers that
   * are on their way. So the client is told of the end, and given a moment to close first.
   */
  private void linger() {
    ((DuplexChannel) channel).shutdownOutput();
    channel.config().setAutoRead(true);
    channel.eventLoop().schedule(() -> channel.close(), LINGER_MILLIS, TimeUnit.MILLISECONDS);
  }

  boolean isClosing() {
    return closing;
  }

  /** The connection has closed. */
  void discard() {
    closing = true;
    countBacklog();
  }

  /** Brings the memory count up to date with the bytes that wait for a slow client. */
  long countBacklog() {
    long now = channel.isActive() ? channel.bytesBeforeWritable() : 0;
    if (now != backlog) {
      memory.adjust(now - backlog);
      backlog = now;
    }
    return now;
  }

  void trim() {
    frames.trim();
  }

  private void write(ByteBuf buffer) {
    channel.write(buffer, channel.voidPromise());
  }
}
