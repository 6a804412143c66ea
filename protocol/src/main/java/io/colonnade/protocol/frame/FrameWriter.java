package io.colonnade.protocol.frame;

import static io.colonnade.protocol.frame.Frames.HEADER_BYTES;
import static io.colonnade.protocol.frame.Segments.MAX_PAYLOAD_BYTES;

import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.bytes.WireWriter;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.zip.CRC32;

/**
 * Packs one connection's outgoing frames into as few buffers as it can. Not thread-safe.
 *
 * <p>Frames gather in a reused array. They reach the sink as one buffer, which in version 5 is one
 * segment, at each {@link #flush} and whenever a segment's worth has gathered.
 */
public final class FrameWriter {
  private static final int MAX_KEPT_BYTES = 4 << 20;
  private static final byte[] NO_BYTES = {};

  private final int direction;
  private final IntFunction<ByteBuf> allocator;
  private final Consumer<ByteBuf> sink;
  private final WireWriter pending = new WireWriter();
  private final CRC32 crc = new CRC32();
  private byte[] compressed = NO_BYTES;
  private boolean segmented;
  private boolean lz4;

  /** How many of the pending bytes are whole frames. A frame being written comes after them. */
  private int ended;

  private FrameWriter(int direction, IntFunction<ByteBuf> allocator, Consumer<ByteBuf> sink) {
    this.direction = direction;
    this.allocator = allocator;
    this.sink = sink;
  }

  /** A client's writer. The sink has to release the buffers, and must not call back. */
  public static FrameWriter ofRequests(ByteBufAllocator allocator, Consumer<ByteBuf> sink) {
    return new FrameWriter(0, allocator::ioBuffer, sink);
  }

  /** A client's writer for any thread, whose buffers need no pool and no release. */
  public static FrameWriter ofRequestsOnHeap(Consumer<ByteBuf> sink) {
    return new FrameWriter(0, size -> Unpooled.wrappedBuffer(new byte[size]).clear(), sink);
  }

  /** A server's writer. The sink has to release the buffers, and must not call back. */
  public static FrameWriter ofResponses(ByteBufAllocator allocator, Consumer<ByteBuf> sink) {
    return new FrameWriter(Frames.RESPONSE_BIT, allocator::ioBuffer, sink);
  }

  /** Flushes, and then switches to what STARTUP agreed: segments in version 5, and compression. */
  public void start(ProtocolVersion agreed, boolean lz4) {
    flush();
    this.segmented = agreed == ProtocolVersion.V5;
    this.lz4 = lz4;
  }

  /**
   * Begins a frame, and returns where to append its body. A frame that is never {@linkplain #end
   * ended}, say because writing its body threw, is never sent.
   */
  public WireWriter begin(ProtocolVersion version, int flags, int stream, int opcode) {
    pending.truncate(ended);
    pending.writeByte(direction | version.code()).writeByte(flags).writeShort(stream);
    return pending.writeByte(opcode).writeInt(0);
  }

  /** The length so far of the body being written. */
  public int bodyLength() {
    return pending.size() - ended - HEADER_BYTES;
  }

  public void end() {
    if (lz4 && !segmented && bodyLength() >= Lz4.MIN_INPUT_BYTES) {
      compressBody();
    }
    pending.setInt(ended + Frames.LENGTH_OFFSET, bodyLength());
    int start = ended;
    ended = pending.size();
    if (ended > MAX_PAYLOAD_BYTES) {
      send(0, start);
      send(start, ended - start);
      clear();
    }
  }

  /** Hands the sink all the frames that it has not had yet. */
  public void flush() {
    send(0, ended);
    clear();
  }

  /** Lets go of arrays that are kept only for reuse. */
  public void trim() {
    if (ended == 0) {
      pending.reset(0);
      compressed = NO_BYTES;
    }
  }

  private void clear() {
    ended = 0;
    pending.reset(MAX_KEPT_BYTES);
    if (compressed.length > MAX_KEPT_BYTES) {
      compressed = NO_BYTES;
    }
  }

  private void compressBody() {
    int plainLength = bodyLength();
    int length = compress(ended + HEADER_BYTES, plainLength);
    if (Integer.BYTES + length < plainLength) {
      pending.array()[ended + Frames.FLAGS_OFFSET] |= Frames.FLAG_COMPRESSED;
      pending.truncate(ended + HEADER_BYTES);
      pending.writeInt(plainLength).writeRaw(compressed, 0, length);
    }
  }

  private int compress(int offset, int length) {
    int capacity = Lz4.maxCompressedLength(length);
    if (compressed.length < capacity) {
      compressed = new byte[capacity];
    }
    return Lz4.compress(pending.array(), offset, length, compressed);
  }

  /** Sends whole frames that fit in one segment, or one frame of any length. */
  private void send(int offset, int length) {
    for (int done = 0; done < length; done += MAX_PAYLOAD_BYTES) {
      int piece = Math.min(length - done, MAX_PAYLOAD_BYTES);
      if (segmented) {
        sendSegment(offset + done, piece, piece == length ? Segments.wholeFramesBit(lz4) : 0);
      } else {
        sink.accept(allocator.apply(piece).writeBytes(pending.array(), offset + done, piece));
      }
    }
  }

  private void sendSegment(int offset, int length, long flag) {
    int packed = lz4 && length >= Lz4.MIN_INPUT_BYTES ? compress(offset, length) : length;
    if (packed < length) {
      sendPayload(flag | ((long) length << Segments.LENGTH_BITS) | packed, compressed, 0, packed);
    } else {
      sendPayload(flag | length, pending.array(), offset, length);
    }
  }

  private void sendPayload(long header, byte[] payload, int offset, int length) {
    int headerBytes = Segments.headerBytes(lz4);
    int payloadStart = headerBytes + Segments.HEADER_CRC_BYTES;
    long checkedHeader =
        header | ((long) Segments.headerCrc(header, headerBytes) << (8 * headerBytes));
    ByteBuf out = allocator.apply(payloadStart + length + Segments.PAYLOAD_CRC_BYTES);
    out.setLongLE(0, checkedHeader).writerIndex(payloadStart).writeBytes(payload, offset, length);
    sink.accept(out.writeIntLE(Segments.payloadCrc(crc, payload, offset, length)));
  }
}
