package io.colonnade.protocol.frame;

import static io.colonnade.protocol.frame.Frames.HEADER_BYTES;

import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.bytes.BigEndian;
import io.colonnade.protocol.error.CqlException;
import io.netty.buffer.ByteBuf;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds the frames in one connection's incoming bytes, however they are cut. Not thread-safe.
 *
 * <p>It makes one array for each frame, and holds no reference-counted buffer. A long body's array
 * grows as its bytes arrive, so a header cannot claim memory by itself.
 */
public final class FrameReader {
  private static final int FIRST_ALLOCATION_BYTES = 256 << 10;
  private static final int OLDEST_VERSION_WITH_THIS_HEADER = 3;
  private static final byte[] NO_BYTES = {};

  private final int direction;
  private final ByteBudget budget;
  private final FrameListener listener;
  private final byte[] header = new byte[HEADER_BYTES];
  private int maxBodyBytes;
  private @Nullable SegmentReader segments;
  private boolean lz4Bodies;
  private boolean closed;

  // The frame being read. Once it is discarded, its bytes are still counted but no longer kept.
  private int headerFilled;
  private ProtocolVersion version = ProtocolVersion.V4;
  private byte[] body = NO_BYTES;
  private int bodyLength;
  private int bodyFilled;
  private boolean discarded;

  private FrameReader(int direction, int maxBodyBytes, ByteBudget budget, FrameListener listener) {
    this.direction = direction;
    this.maxBodyBytes = maxBodyBytes;
    this.budget = budget;
    this.listener = listener;
  }

  /** A client's reader. */
  public static FrameReader ofResponses(int maxBodyBytes, FrameListener listener) {
    return new FrameReader(Frames.RESPONSE_BIT, maxBodyBytes, ByteBudget.UNLIMITED, listener);
  }

  /** A server's reader. */
  public static FrameReader ofRequests(
      int maxBodyBytes, ByteBudget budget, FrameListener listener) {
    return new FrameReader(0, maxBodyBytes, budget, listener);
  }

  /**
   * Switches to what STARTUP agreed: segments in version 5, and compression. Call it from the
   * listener, so that it holds from the very next byte. A version 4 client calls it before it sends
   * STARTUP, since the answer may already be compressed.
   */
  public void start(ProtocolVersion agreed, boolean lz4) {
    segments = agreed == ProtocolVersion.V5 ? new SegmentReader(lz4) : null;
    lz4Bodies = lz4 && segments == null;
  }

  public void setMaxBodyBytes(int maxBodyBytes) {
    this.maxBodyBytes = maxBodyBytes;
  }

  /**
   * Consumes all the input, and tells the listener of each frame that it completes. The caller
   * still has to release the buffer.
   *
   * @throws FramingException if the connection cannot be read any further
   */
  public void read(ByteBuf in) {
    while (in.isReadable() && !closed) {
      if (segments == null) {
        readFrame(in);
      } else {
        readSegment(segments, in);
      }
    }
  }

  /** Whether no frame or segment has been begun and not finished. */
  public boolean isBetweenFrames() {
    return headerFilled == 0 && (segments == null || segments.isBetweenSegments());
  }

  /** Lets go of buffers that are kept only for reuse. */
  public void trim() {
    if (segments != null) {
      segments.trim();
    }
  }

  /** Gives back what an unfinished frame has reserved, and ignores all further input. */
  public void close() {
    closed = true;
    budget.release(takeBody().length);
  }

  private void readSegment(SegmentReader from, ByteBuf in) {
    ByteBuf payload = from.read(in);
    if (payload == null) {
      return;
    }
    requireBoundary(from);
    while (payload.isReadable() && !closed) {
      readFrame(payload);
    }
    requireBoundary(from);
  }

  private void requireBoundary(SegmentReader from) {
    if (from.holdsWholeFrames() && headerFilled > 0 && !closed) {
      throw new FramingException("A self-contained segment begins or ends inside a frame");
    }
  }

  /** Reads up to the end of one frame. */
  private void readFrame(ByteBuf in) {
    if (headerFilled < HEADER_BYTES && !readHeader(in)) {
      return;
    }
    int count = Math.min(bodyLength - bodyFilled, in.readableBytes());
    if (!discarded && bodyFilled + count > body.length) {
      growBody(bodyFilled + count);
    }
    if (discarded) {
      in.skipBytes(count);
    } else {
      in.readBytes(body, bodyFilled, count);
    }
    bodyFilled += count;
    if (bodyFilled == bodyLength) {
      headerFilled = 0;
      deliver();
    }
  }

  private boolean readHeader(ByteBuf in) {
    int count = Math.min(HEADER_BYTES - headerFilled, in.readableBytes());
    in.readBytes(header, headerFilled, count);
    headerFilled += count;
    int versionCode = header[0] & 0x7F;
    if (versionCode < OLDEST_VERSION_WITH_THIS_HEADER) {
      throw unsupportedVersion(0, versionCode);
    }
    if (headerFilled < HEADER_BYTES) {
      return false;
    }
    ProtocolVersion known = ProtocolVersion.of(versionCode);
    if (known == null) {
      throw unsupportedVersion(stream(), versionCode);
    }
    version = known;
    beginBody();
    return true;
  }

  private void beginBody() {
    if ((header[0] & Frames.RESPONSE_BIT) != direction) {
      throw new FramingException(stream(), "A frame's header has the wrong direction bit");
    }
    bodyLength = BigEndian.getInt(header, Frames.LENGTH_OFFSET);
    bodyFilled = 0;
    discarded = false;
    if (bodyLength < 0 || bodyLength > Frames.MAX_BODY_BYTES) {
      throw new FramingException(
          stream(), overLimit(Integer.toUnsignedLong(bodyLength), Frames.MAX_BODY_BYTES));
    }
    if (bodyLength > maxBodyBytes) {
      discard(CqlException.invalid(overLimit(bodyLength, maxBodyBytes)));
    }
  }

  private void growBody(int needed) {
    int capacity = (int) Math.min(bodyLength, Math.max(FIRST_ALLOCATION_BYTES, 4L * needed));
    if (reserve(capacity - body.length)) {
      body = Arrays.copyOf(body, capacity);
    }
  }

  private void deliver() {
    int flags = header[Frames.FLAGS_OFFSET] & 0xFF;
    if (!discarded && version == ProtocolVersion.V4 && (flags & Frames.FLAG_COMPRESSED) != 0) {
      expandBody();
    }
    if (!discarded) {
      int opcode = header[Frames.OPCODE_OFFSET] & 0xFF;
      listener.onFrame(version, flags & ~Frames.FLAG_COMPRESSED, stream(), opcode, takeBody());
    }
  }

  /** A compressed body is its plain length and then one LZ4 block. */
  private void expandBody() {
    int length = body.length > Integer.BYTES ? BigEndian.getInt(body, 0) : -1;
    if (!lz4Bodies) {
      discard(CqlException.protocol("A frame is compressed, but STARTUP chose no compression"));
    } else if (length > maxBodyBytes) {
      discard(CqlException.invalid(overLimit(length, maxBodyBytes)));
    } else if (length < 0 || length / Lz4.MAX_RATIO > body.length) {
      discard(notLz4());
    } else if (reserve(length)) {
      byte[] block = body;
      body = new byte[length];
      budget.release(block.length);
      if (!Lz4.decompress(block, Integer.BYTES, block.length - Integer.BYTES, body, length)) {
        discard(notLz4());
      }
    }
  }

  private boolean reserve(int bytes) {
    boolean reserved = budget.tryReserve(bytes);
    if (!reserved) {
      discard(ByteBudget.exhausted());
    }
    return reserved;
  }

  private void discard(CqlException reason) {
    discarded = true;
    budget.release(takeBody().length);
    listener.onDiscarded(version, stream(), reason);
  }

  private byte[] takeBody() {
    byte[] taken = body;
    body = NO_BYTES;
    return taken;
  }

  private int stream() {
    return BigEndian.getShort(header, Frames.STREAM_OFFSET);
  }

  private static CqlException notLz4() {
    return CqlException.protocol("A compressed frame is not an LZ4 block of its stated length");
  }

  private static String overLimit(long length, int limit) {
    return "A message of " + length + " bytes is over the limit of " + limit + " bytes";
  }

  private static FramingException unsupportedVersion(int stream, int code) {
    // Drivers look for the first five words before they try an older version.
    return new FramingException(
        stream, "Invalid or unsupported protocol version (" + code + "): use version 4 or 5");
  }
}
