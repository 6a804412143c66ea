package io.colonnade.protocol.frame;

import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4SafeDecompressor;

/** LZ4 blocks, by native code where it loads, and always by the bounds-checked decompressor. */
final class Lz4 {
  /** Below this size, compression costs more than it saves. */
  static final int MIN_INPUT_BYTES = 256;

  /** No block expands by more than this factor. */
  static final int MAX_RATIO = 255;

  private static final LZ4Compressor COMPRESSOR = LZ4Factory.fastestInstance().fastCompressor();
  private static final LZ4SafeDecompressor DECOMPRESSOR =
      LZ4Factory.fastestInstance().safeDecompressor();

  private Lz4() {}

  static int maxCompressedLength(int length) {
    return COMPRESSOR.maxCompressedLength(length);
  }

  /** Returns the length of the block written to the start of {@code block}. */
  static int compress(byte[] plain, int offset, int length, byte[] block) {
    return COMPRESSOR.compress(plain, offset, length, block, 0);
  }

  /** Returns whether the block is sound and holds exactly {@code plainLength} bytes. */
  static boolean decompress(byte[] block, int offset, int length, byte[] plain, int plainLength) {
    try {
      return DECOMPRESSOR.decompress(block, offset, length, plain, 0, plainLength) == plainLength;
    } catch (LZ4Exception | IndexOutOfBoundsException corrupt) {
      return false;
    }
  }
}
