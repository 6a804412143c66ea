package io.colonnade.it.fuzz;

import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.bytes.WireReader;
import io.colonnade.protocol.bytes.WireWriter;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.frame.ByteBudget;
import io.colonnade.protocol.frame.FrameListener;
import io.colonnade.protocol.frame.FrameReader;
import io.colonnade.protocol.frame.FramingException;
import io.colonnade.protocol.message.Request;
import io.colonnade.protocol.message.Response;
import io.colonnade.protocol.message.ResponseExtras;
import io.colonnade.protocol.message.Rows;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.Arrays;
import java.util.zip.CRC32;

/**
 * Any bytes on a connection end in a message or in one of the protocol's two exceptions, and give
 * back all the memory that they reserved.
 *
 * <p>The first byte chooses the direction, version and compression, and how the rest is cut. In
 * version 5 it can also have the rest wrapped in valid checksums, which no fuzzer would guess.
 */
public final class FrameTarget implements FrameListener, ByteBudget {
  private static final int MAX_BODY_BYTES = 1 << 20;

  private final boolean responses;
  private long reserved;

  private FrameTarget(boolean responses) {
    this.responses = responses;
  }

  public static void fuzzerTestOneInput(byte[] input) {
    if (input.length < 2) {
      return;
    }
    int mode = input[0] & 0xFF;
    boolean lz4 = (mode & 2) != 0;
    ProtocolVersion framing = (mode & 4) != 0 ? ProtocolVersion.V5 : ProtocolVersion.V4;
    byte[] rest = Arrays.copyOfRange(input, 1, input.length);
    ByteBuf wire = (mode & 12) == 12 ? segment(rest, lz4) : Unpooled.wrappedBuffer(rest);
    new FrameTarget((mode & 1) != 0).feed(wire, framing, lz4, 1 << (mode >> 4));
  }

  private void feed(ByteBuf wire, ProtocolVersion framing, boolean lz4, int cut) {
    FrameReader reader =
        responses
            ? FrameReader.ofResponses(MAX_BODY_BYTES, this)
            : FrameReader.ofRequests(MAX_BODY_BYTES, this, this);
    reader.start(framing, lz4);
    try {
      while (wire.isReadable()) {
        reader.read(wire.readSlice(Math.min(cut, wire.readableBytes())));
      }
    } catch (FramingException refused) {
      // A connection would be closed here.
    }
    reader.close();
    if (!responses && reserved != 0) {
      throw new AssertionError(reserved + " bytes are still reserved");
    }
  }

  /** The first byte gives the flag and the expanded length, and the others are the payload. */
  private static ByteBuf segment(byte[] bytes, boolean lz4) {
    int length = bytes.length - 1;
    long wholeFrames = bytes[0] & 1;
    long expanded = (bytes[0] & 0xFF) >> 1;
    long header = length | (lz4 ? (expanded << 17) | (wholeFrames << 34) : wholeFrames << 17);
    ByteBuf out = Unpooled.buffer().writeLongLE(header).writerIndex(lz4 ? 5 : 3);
    int crc24 = 0x875060;
    for (int i = 0; i < out.writerIndex(); i++) {
      crc24 ^= out.getUnsignedByte(i) << 16;
      for (int bit = 0; bit < 8; bit++) {
        crc24 = (crc24 & 0x800000) != 0 ? (crc24 << 1) ^ 0x1974F0B : crc24 << 1;
      }
    }
    CRC32 crc32 = new CRC32();
    crc32.update(new byte[] {(byte) 0xFA, 0x2D, 0x55, (byte) 0xCA});
    crc32.update(bytes, 1, length);
    return out.writeMediumLE(crc24).writeBytes(bytes, 1, length).writeIntLE((int) crc32.getValue());
  }

  @Override
  public void onFrame(ProtocolVersion version, int flags, int stream, int opcode, byte[] body) {
    release(body.length);
    try {
      if (responses) {
        readResponse(version, flags, opcode, new WireReader(body));
      } else {
        Request.read(version, flags, opcode, body).write(new WireWriter(), version);
      }
    } catch (CqlException refused) {
      // Only this request would fail.
    }
  }

  private static void readResponse(ProtocolVersion version, int flags, int opcode, WireReader in) {
    ResponseExtras.read(in, flags);
    if (Response.read(in, version, opcode) instanceof Rows rows) {
      rows.toList();
    }
  }

  @Override
  public void onDiscarded(ProtocolVersion version, int stream, CqlException reason) {}

  @Override
  public boolean tryReserve(int bytes) {
    boolean fits = reserved + bytes <= MAX_BODY_BYTES / 2;
    reserved += fits ? bytes : 0;
    return fits;
  }

  @Override
  public void release(int bytes) {
    reserved -= bytes;
  }
}
