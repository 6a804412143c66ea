package io.colonnade.node.internal.storage;

import java.util.ArrayList;
import java.util.List;

/** Changes to apply atomically, in order. The arrays handed to it must not change afterwards. */
public final class Batch {
  enum Action {
    PUT,
    DELETE,
    DELETE_RANGE
  }

  /** The operand is the value of a put, or the end of a range. */
  record Change(Action action, Space space, byte[] key, byte[] operand) {}

  private static final byte[] NOTHING = {};

  private final List<Change> changes = new ArrayList<>();
  private long bytes;
  private int spaces;

  public Batch put(Space space, byte[] key, byte[] value) {
    return add(new Change(Action.PUT, space, key, value));
  }

  public Batch delete(Space space, byte[] key) {
    return add(new Change(Action.DELETE, space, key, NOTHING));
  }

  /** Deletes the keys in {@code [from, to)}. Meant for rare, large ranges. */
  public Batch deleteRange(Space space, byte[] from, byte[] to) {
    return add(new Change(Action.DELETE_RANGE, space, from, to));
  }

  public boolean isEmpty() {
    return changes.isEmpty();
  }

  /** The size of all keys and values. */
  public long bytes() {
    return bytes;
  }

  boolean touches(Space space) {
    return (spaces & 1 << space.ordinal()) != 0;
  }

  List<Change> changes() {
    return changes;
  }

  Batch add(Change change) {
    changes.add(change);
    spaces |= 1 << change.space.ordinal();
    bytes += change.key.length + change.operand.length;
    return this;
  }
}
