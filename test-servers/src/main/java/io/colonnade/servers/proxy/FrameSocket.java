package io.colonnade.servers.proxy;

import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.frame.ByteBudget;
import io.colonnade.protocol.frame.FrameListener;
import io.colonnade.protocol.frame.FrameReader;
import io.colonnade.protocol.frame.FrameWriter;
import io.colonnade.protocol.frame.Frames;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.util.function.Consumer;

/** A blocking socket that carries frames. One thread reads it, and any may write. */
final class FrameSocket implements FrameListener {
  private final Socket socket;
  private final Consumer<Frame> receiver;
  private final FrameReader reader;
  private final FrameWriter writer;

  FrameSocket(Socket socket, boolean facesClient, Consumer<Frame> receiver) throws IOException {
    socket.setTcpNoDelay(true);
    this.socket = socket;
    this.receiver = receiver;
    ByteBufAllocator allocator = new UnpooledByteBufAllocator(false);
    this.reader =
        facesClient
            ? FrameReader.ofRequests(Frames.MAX_BODY_BYTES, ByteBudget.UNLIMITED, this)
            : FrameReader.ofResponses(Frames.MAX_BODY_BYTES, this);
    this.writer =
        facesClient
            ? FrameWriter.ofResponses(allocator, this::write)
            : FrameWriter.ofRequests(allocator, this::write);
  }

  /** Delivers frames until the socket ends. */
  void readAll() throws IOException {
    byte[] buffer = new byte[64 << 10];
    InputStream in = socket.getInputStream();
    for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
      reader.read(Unpooled.wrappedBuffer(buffer, 0, count));
    }
  }

  /** Call from the receiver, on STARTUP or its answer. */
  void startReading(ProtocolVersion version, boolean lz4) {
    reader.start(version, lz4);
  }

  synchronized void startWriting(ProtocolVersion version, boolean lz4) {
    writer.start(version, lz4);
  }

  synchronized void send(Frame frame) {
    writer
        .begin(frame.version(), frame.flags(), frame.stream(), frame.opcode())
        .writeRaw(frame.body());
    writer.end();
    writer.flush();
  }

  void close() {
    try {
      socket.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void onFrame(ProtocolVersion version, int flags, int stream, int opcode, byte[] body) {
    receiver.accept(new Frame(version, flags, stream, opcode, body));
  }

  @Override
  public void onDiscarded(ProtocolVersion version, int stream, CqlException reason) {
    close();
  }

  private void write(ByteBuf bytes) {
    try {
      bytes.readBytes(socket.getOutputStream(), bytes.readableBytes());
    } catch (IOException peerHasGone) {
      close();
    } finally {
      bytes.release();
    }
  }
}
