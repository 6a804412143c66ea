package io.colonnade.driver.internal.connection;

import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.frame.FrameWriter;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Lets one caller write to an idle connection's socket itself, since waking the loop to do it costs
 * more than all the rest of a small request. The loop opens it when it has nothing in flight, and
 * closes it before it next reads or writes. Only then does it learn of what was sent.
 */
final class Shortcut {
  /** An exchange that a caller has written, but for the bytes that the socket did not take. */
  record Sent(Exchange exchange, ByteBuf unwritten) {}

  private final SocketChannel socket;
  private final ProtocolVersion version;
  private final Runnable wakeLoop;

  // Guards all below. It is never held while anything waits.
  private final ReentrantLock lock = new ReentrantLock();
  private volatile boolean open;
  private boolean broken;
  private int streamId;
  private ByteBuf frame = Unpooled.EMPTY_BUFFER;
  private final FrameWriter writer = FrameWriter.ofRequestsOnHeap(bytes -> frame = bytes);
  private @Nullable Sent sent;

  Shortcut(SocketChannel socket, ProtocolVersion version, boolean lz4, Runnable wakeLoop) {
    this.socket = socket;
    this.version = version;
    this.wakeLoop = wakeLoop;
    writer.start(version, lz4);
  }

  void open(int freeStreamId) {
    streamId = freeStreamId;
    open = true;
  }

  boolean isOpen() {
    return open;
  }

  /** For any thread. The frame must fit in one segment. Returns false if nothing was done. */
  boolean send(Exchange exchange) {
    if (!lock.tryLock()) {
      return false;
    }
    boolean whole;
    try {
      if (!open || broken) {
        return false;
      }
      open = false;
      if (!encode(exchange)) {
        return false;
      }
      sent = new Sent(exchange, frame);
      whole = write();
    } finally {
      lock.unlock();
    }
    if (!whole) {
      wakeLoop.run();
    }
    return true;
  }

  @Nullable Sent close() {
    lock.lock();
    try {
      Sent taken = sent;
      sent = null;
      open = false;
      return taken;
    } finally {
      lock.unlock();
    }
  }

  private boolean encode(Exchange exchange) {
    try {
      exchange.write(writer.begin(version, exchange.flags(), streamId, exchange.opcode()), version);
      writer.end();
      writer.flush();
      return true;
    } catch (RuntimeException | Error e) {
      broken = true; // The writer may hold a frame that must never be sent.
      return false;
    }
  }

  /** The socket does not block, and so an interrupt does not close it. */
  private boolean write() {
    try {
      frame.skipBytes(socket.write(frame.nioBuffer()));
      return !frame.isReadable();
    } catch (IOException e) {
      return false; // The loop tries again, and deals with the failure as with any other.
    }
  }
}
