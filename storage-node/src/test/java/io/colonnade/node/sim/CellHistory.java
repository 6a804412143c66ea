package io.colonnade.node.sim;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The writes to one cell, and the check of each read of it. Writes have one order, that of the
 * merge rule, and a floor rises through it: to each acknowledged write, and to what each quorum
 * read saw. No quorum read that starts afterwards may see anything below the floor. So no
 * acknowledged write is lost, no delete is undone, and reads never go backwards.
 */
final class CellHistory {
  /** A value or, with null, a deletion. */
  record Write(long timestamp, Long value) {}

  private static final Write NEVER_WRITTEN = new Write(Long.MIN_VALUE, null);
  private static final Comparator<Write> MERGE_ORDER =
      Comparator.comparingLong(Write::timestamp)
          .thenComparing(Write::value, Comparator.nullsLast(Comparator.naturalOrder()));

  private final String name;
  private final List<Write> possible = new ArrayList<>(List.of(NEVER_WRITTEN));
  private final List<Write> seen = new ArrayList<>();
  private Write floor = NEVER_WRITTEN;

  CellHistory(String name) {
    this.name = name;
  }

  void sent(Write write) {
    possible.add(write);
  }

  /** The node promised that the write has no effect. */
  void refused(Write write) {
    possible.remove(write);
    if (seen.contains(write) && !possible.contains(write)) {
      throw new AssertionError(name + " showed " + write + ", which was then refused");
    }
  }

  /** From now on, quorum reads must see this write or a later one. */
  void raiseFloor(Write write) {
    if (MERGE_ORDER.compare(write, floor) > 0) {
      floor = write;
    }
  }

  /** What a quorum read that starts now must see at least. */
  Write floor() {
    return floor;
  }

  /** Checks a read that promises no more than to invent nothing. */
  Write readWeakly(Long value) {
    return explain(NEVER_WRITTEN, value);
  }

  /** Checks a quorum read. Where several deletions could explain it, it proves only the lowest. */
  Write read(Write floorAtStart, Long value) {
    Write write = explain(floorAtStart, value);
    raiseFloor(write);
    return write;
  }

  private Write explain(Write atLeast, Long value) {
    Write found =
        possible.stream()
            .filter(write -> value == null ? write.value == null : value.equals(write.value))
            .filter(write -> MERGE_ORDER.compare(write, atLeast) >= 0)
            .min(MERGE_ORDER)
            .orElseThrow(
                () ->
                    new AssertionError(
                        "%s read as %s, but must be %s or a later one of %s"
                            .formatted(name, value, atLeast, possible)));
    if (value != null) {
      seen.add(found);
    }
    return found;
  }
}
