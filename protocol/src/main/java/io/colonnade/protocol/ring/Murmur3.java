package io.colonnade.protocol.ring;

import io.colonnade.protocol.bytes.BigEndian;

/**
 * The token of a partition key, as Cassandra's Murmur3Partitioner computes it. That is the first
 * half of MurmurHash3 x64 128, except that the bytes of the last partial block count as signed.
 *
 * <p>{@code Long.MIN_VALUE} marks the start of the ring, and is the token of the empty key alone.
 */
public final class Murmur3 {
  private static final long C1 = 0x87c37b91114253d5L;
  private static final long C2 = 0x4cf5ad432745937fL;

  private long h1;
  private long h2;
  // The block being filled, as two little-endian words.
  private long k1;
  private long k2;
  private int length;

  private Murmur3() {}

  /** The token of a key as {@link PartitionKeys#join} makes it. */
  public static long token(byte[] key) {
    return token(key, 0, key.length);
  }

  public static long token(byte[] bytes, int offset, int length) {
    Murmur3 hash = new Murmur3();
    hash.add(bytes, offset, length);
    return hash.finish();
  }

  /**
   * The token of a key whose columns lie among a request's values, with no copy.
   *
   * @param offsets where the int length of each key column is, in key order; none may be null
   */
  public static long tokenOfValues(byte[] values, int[] offsets) {
    if (offsets.length == 1) {
      return token(values, offsets[0] + 4, BigEndian.getInt(values, offsets[0]));
    }
    Murmur3 hash = new Murmur3();
    for (int offset : offsets) {
      hash.add(values, offset + 2, 2 + BigEndian.getInt(values, offset));
      hash.add((byte) 0);
    }
    return hash.finish();
  }

  private void add(byte[] bytes, int offset, int count) {
    int end = offset + count;
    for (int at = offset; at < end; ) {
      if ((length & 15) == 0 && end - at >= 16) {
        k1 = Long.reverseBytes(BigEndian.getLong(bytes, at));
        k2 = Long.reverseBytes(BigEndian.getLong(bytes, at + 8));
        at += 16;
        length += 16;
        mixBlock();
      } else {
        add(bytes[at++]);
      }
    }
  }

  private void add(byte value) {
    long shifted = (value & 0xFFL) << ((length & 7) * 8);
    if ((length & 8) == 0) {
      k1 |= shifted;
    } else {
      k2 |= shifted;
    }
    if ((++length & 15) == 0) {
      mixBlock();
    }
  }

  private void mixBlock() {
    h1 = (Long.rotateLeft(h1 ^ scramble1(k1), 27) + h2) * 5 + 0x52dce729;
    h2 = (Long.rotateLeft(h2 ^ scramble2(k2), 31) + h1) * 5 + 0x38495ab5;
    k1 = 0;
    k2 = 0;
  }

  private long finish() {
    if (length == 0) {
      return Long.MIN_VALUE;
    }
    long a = h1 ^ scramble1(signExtendBytes(k1)) ^ length;
    long b = h2 ^ scramble2(signExtendBytes(k2)) ^ length;
    a += b;
    b += a;
    long token = avalanche(a) + avalanche(b);
    return token == Long.MIN_VALUE ? Long.MAX_VALUE : token;
  }

  /** Each byte with its sign bit set flips all the bytes above it. */
  private static long signExtendBytes(long word) {
    long flipped = (word & 0x8080808080808080L) << 1;
    flipped ^= flipped << 8;
    flipped ^= flipped << 16;
    flipped ^= flipped << 32;
    return word ^ (flipped * 0xFF);
  }

  private static long scramble1(long word) {
    return Long.rotateLeft(word * C1, 31) * C2;
  }

  private static long scramble2(long word) {
    return Long.rotateLeft(word * C2, 33) * C1;
  }

  private static long avalanche(long word) {
    long mixed = (word ^ (word >>> 33)) * 0xff51afd7ed558ccdL;
    mixed = (mixed ^ (mixed >>> 33)) * 0xc4ceb9fe1a85ec53L;
    return mixed ^ (mixed >>> 33);
  }
}
