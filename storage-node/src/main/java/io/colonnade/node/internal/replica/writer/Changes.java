package io.colonnade.node.internal.replica.writer;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One space's pending changes, in the order of their keys. A merge goes through its keys in order,
 * so this is a list that remembers its place. A tree of some of its nodes serves the jumps.
 */
final class Changes {
  private static final int STEPS_PER_SIGNPOST = 4;

  /** A key and its new value. With no value it is no change, and is passed over. */
  static final class Change {
    final byte[] key;
    byte @Nullable [] value;
    private @Nullable Change next;
    private @Nullable Change previous;

    private Change(byte[] key) {
      this.key = key;
    }

    @Nullable Change next() {
      return next == null ? null : next.orNext();
    }

    private @Nullable Change orNext() {
      Change change = this;
      while (change != null && change.value == null) {
        change = change.next;
      }
      return change;
    }
  }

  private final Change least = new Change(new byte[0]);
  private final NavigableMap<byte[], Change> signposts = new TreeMap<>(Arrays::compareUnsigned);
  private Change place = least;

  /** How the key that was last sought compares with that of {@link #place}: 0 or more. */
  private int beyondPlace;

  Changes() {
    signposts.put(least.key, least);
  }

  /** The key's change, which is added with no value if there was none. */
  Change of(byte[] key) {
    if (!moveTo(key)) {
      Change added = new Change(key);
      added.previous = place;
      added.next = place.next;
      if (place.next != null) {
        place.next.previous = added;
      }
      place.next = added;
      place = added;
    }
    return place;
  }

  byte @Nullable [] get(byte[] key) {
    return moveTo(key) ? place.value : null;
  }

  @Nullable Change first() {
    return least.orNext();
  }

  @Nullable Change atOrAfter(byte[] key) {
    return moveTo(key) ? place.orNext() : place.next();
  }

  @Nullable Change after(byte[] key) {
    moveTo(key);
    return place.next();
  }

  @Nullable Change before(byte[] key) {
    Change change = moveTo(key) ? place.previous : place;
    while (change != null && change.value == null) {
      change = change.previous;
    }
    return change;
  }

  /** Moves to the last node at or before the key, and returns whether it is at it. */
  private boolean moveTo(byte[] key) {
    beyondPlace = Arrays.compareUnsigned(key, place.key);
    for (int tries = 0; beyondPlace >= 0 && tries < 2; tries++) {
      if (!step(key)) {
        return beyondPlace == 0;
      }
    }
    place = requireNonNull(signposts.floorEntry(key)).getValue();
    beyondPlace = Arrays.compareUnsigned(key, place.key);
    for (int steps = 1; step(key); steps++) {
      if (steps % STEPS_PER_SIGNPOST == 0) {
        signposts.put(place.key, place);
      }
    }
    return beyondPlace == 0;
  }

  /** Moves to the next node, unless that is beyond the key. */
  private boolean step(byte[] key) {
    Change next = place.next;
    if (beyondPlace == 0 || next == null) {
      return false;
    }
    int order = Arrays.compareUnsigned(key, next.key);
    if (order >= 0) {
      place = next;
      beyondPlace = order;
    }
    return order >= 0;
  }
}
