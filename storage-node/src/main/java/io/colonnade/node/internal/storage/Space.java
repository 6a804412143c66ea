package io.colonnade.node.internal.storage;

import java.util.Arrays;

/** An independent range of keys. One {@link Batch} may change several spaces atomically. */
public enum Space {
  /**
   * Partitions and their rows. Every key is longer than {@link #PREFIX_LENGTH}. No value may begin
   * with the bytes FF 00, which mark a {@link Pack}.
   */
  DATA,
  /** The values of large cells, kept apart so that their rows stay cheap to read and rewrite. */
  LARGE,
  /** What this replica has promised and accepted, by partition. */
  PAXOS,
  /** Work that must survive a restart: hints, logged batches, unfinished clean-up. */
  BACKLOG,
  /** This node's identity, its Raft state and the cluster's metadata. */
  CLUSTER,
  /** How many packs each prefix of {@link #DATA} has. Private to the store. */
  PACKED,
  /** The pointers in {@link #LARGE} again, to be read by themselves. Private to the store. */
  FILED;

  /** How many leading bytes of a {@link #DATA} key the bloom filters index. */
  public static final int PREFIX_LENGTH = 16;

  public static boolean samePrefix(byte[] a, byte[] b) {
    return Arrays.equals(a, 0, PREFIX_LENGTH, b, 0, PREFIX_LENGTH);
  }
}
