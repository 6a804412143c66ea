package io.colonnade.protocol.frame;

import java.util.zip.CRC32;

/**
 * The layout of a segment: a header, its CRC24, the payload and its CRC32, all little-endian.
 *
 * <p>The header holds the payload's length in 17 bits. With compression, 17 more bits hold its
 * length when expanded, or 0 if it was sent as it is. The next bit says that the payload is whole
 * frames, rather than a piece of one.
 */
final class Segments {
  static final int LENGTH_BITS = 17;
  static final int MAX_PAYLOAD_BYTES = (1 << LENGTH_BITS) - 1;
  static final int HEADER_CRC_BYTES = 3;
  static final int PAYLOAD_CRC_BYTES = 4;

  private static final byte[] CRC32_PREFIX = {(byte) 0xFA, 0x2D, 0x55, (byte) 0xCA};
  private static final int CRC24_START = 0x875060;
  private static final int CRC24_POLYNOMIAL = 0x1974F0B;

  private Segments() {}

  static int headerBytes(boolean lz4) {
    return lz4 ? 5 : 3;
  }

  static long wholeFramesBit(boolean lz4) {
    return 1L << (lz4 ? 2 * LENGTH_BITS : LENGTH_BITS);
  }

  static int headerCrc(long header, int headerBytes) {
    int crc = CRC24_START;
    for (int i = 0; i < headerBytes; i++) {
      crc ^= (int) ((header >>> (8 * i)) & 0xFF) << 16;
      for (int bit = 0; bit < 8; bit++) {
        crc = (crc << 1) ^ (-(crc >>> 23) & CRC24_POLYNOMIAL);
      }
    }
    return crc;
  }

  static int payloadCrc(CRC32 crc, byte[] payload, int offset, int length) {
    crc.reset();
    crc.update(CRC32_PREFIX);
    crc.update(payload, offset, length);
    return (int) crc.getValue();
  }
}
