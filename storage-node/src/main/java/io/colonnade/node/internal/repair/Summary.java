package io.colonnade.node.internal.repair;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;

/**
 * What a replica holds in a range of keys. The summary of a range is the sum of those of its parts,
 * so any node of the hash tree can be worked out from its leaves, wherever its edges fall.
 */
record Summary(long entries, long hash) {
  static final Summary EMPTY = new Summary(0, 0);

  private static final HashFunction FINGERPRINT = Hashing.farmHashFingerprint64();

  /** Stored entries are canonical: replicas that agree hold the same bytes. */
  static long hashOf(byte[] key, byte[] value) {
    long both = 31 * FINGERPRINT.hashBytes(key).asLong() + FINGERPRINT.hashBytes(value).asLong();
    return FINGERPRINT.hashLong(both).asLong();
  }

  Summary plus(Summary other) {
    return new Summary(entries + other.entries, hash + other.hash);
  }

  void writeTo(BinaryWriter out) {
    out.writeVarLong(entries).writeLong(hash);
  }

  static Summary readFrom(BinaryReader in) {
    return new Summary(in.readVarLong(), in.readLong());
  }
}
