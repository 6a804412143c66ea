package io.colonnade.protocol.frame;

import static io.colonnade.protocol.frame.Segments.HEADER_CRC_BYTES;
import static io.colonnade.protocol.frame.Segments.MAX_PAYLOAD_BYTES;
import static io.colonnade.protocol.frame.Segments.PAYLOAD_CRC_BYTES;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Gathers segments one at a time, checks them and expands them, in buffers that it reuses. */
final class SegmentReader {
  private static final int NO_HEADER = -1;

  private final boolean lz4;
  private final int headerBytes;
  private final ByteBuf header;
  private final CRC32 crc = new CRC32();
  private ByteBuf payload = Unpooled.EMPTY_BUFFER;
  private ByteBuf expanded = Unpooled.EMPTY_BUFFER;
  private long fields = NO_HEADER;
  private boolean wholeFrames;

  SegmentReader(boolean lz4) {
    this.lz4 = lz4;
    this.headerBytes = Segments.headerBytes(lz4);
    this.header = Unpooled.wrappedBuffer(new byte[Long.BYTES]).clear();
  }

  /** Returns the next payload, valid until the next call, or null when the input runs out. */
  @Nullable ByteBuf read(ByteBuf in) {
    if (fields == NO_HEADER) {
      if (!fill(header, headerBytes + HEADER_CRC_BYTES, in)) {
        return null;
      }
      readHeader();
    }
    int length = payloadLength();
    if (!fill(payload, length + PAYLOAD_CRC_BYTES, in)) {
      return null;
    }
    if (payload.getIntLE(length) != Segments.payloadCrc(crc, payload.array(), 0, length)) {
      throw new FramingException("A segment's payload does not match its CRC32 checksum");
    }
    int plainLength = lz4 ? (int) (fields >>> Segments.LENGTH_BITS) & MAX_PAYLOAD_BYTES : 0;
    fields = NO_HEADER;
    return plainLength == 0 ? payload.writerIndex(length) : expand(length, plainLength);
  }

  /** Whether the payload last returned is meant to be whole frames. */
  boolean holdsWholeFrames() {
    return wholeFrames;
  }

  boolean isBetweenSegments() {
    return fields == NO_HEADER && header.writerIndex() == 0;
  }

  void trim() {
    if (isBetweenSegments()) {
      payload = Unpooled.EMPTY_BUFFER;
      expanded = Unpooled.EMPTY_BUFFER;
    }
  }

  private void readHeader() {
    fields = header.getLongLE(0) & ((1L << (8 * headerBytes)) - 1);
    if (header.getUnsignedMediumLE(headerBytes) != Segments.headerCrc(fields, headerBytes)) {
      throw new FramingException("A segment's header does not match its CRC24 checksum");
    }
    header.clear();
    wholeFrames = (fields & Segments.wholeFramesBit(lz4)) != 0;
    payload = emptied(payload, payloadLength() + PAYLOAD_CRC_BYTES);
  }

  private int payloadLength() {
    return (int) fields & MAX_PAYLOAD_BYTES;
  }

  private ByteBuf expand(int length, int plainLength) {
    expanded = emptied(expanded, plainLength);
    if (!Lz4.decompress(payload.array(), 0, length, expanded.array(), plainLength)) {
      throw new FramingException("A segment is not an LZ4 block of " + plainLength + " bytes");
    }
    return expanded.writerIndex(plainLength);
  }

  private static boolean fill(ByteBuf buffer, int length, ByteBuf in) {
    buffer.writeBytes(in, Math.min(length - buffer.writerIndex(), in.readableBytes()));
    return buffer.writerIndex() == length;
  }

  private static ByteBuf emptied(ByteBuf buffer, int capacity) {
    if (buffer.capacity() >= capacity) {
      return buffer.clear();
    }
    int roomy = Math.min(2 * capacity, MAX_PAYLOAD_BYTES + PAYLOAD_CRC_BYTES);
    return Unpooled.wrappedBuffer(new byte[roomy]).clear();
  }
}
