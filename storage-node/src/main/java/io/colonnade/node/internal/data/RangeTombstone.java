package io.colonnade.node.internal.data;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The deletion of a slice of rows. Lists of them are kept <em>canonical</em>: sorted, disjoint, and
 * with touching neighbours of one stamp joined, so that equal deletions give equal lists.
 */
public record RangeTombstone(Slice slice, Stamp deletion) {
  public RangeTombstone(byte[] start, byte[] end, Stamp deletion) {
    this(new Slice(start, end, false), deletion);
  }

  public byte[] start() {
    return slice.start();
  }

  public byte[] end() {
    return slice.end();
  }

  /** Merges two canonical lists. */
  public static List<RangeTombstone> merge(List<RangeTombstone> a, List<RangeTombstone> b) {
    if (a.isEmpty() || b.isEmpty()) {
      return a.isEmpty() ? b : a;
    }
    List<byte[]> edges = new ArrayList<>();
    for (List<RangeTombstone> side : List.of(a, b)) {
      for (RangeTombstone range : side) {
        edges.add(range.start());
        edges.add(range.end());
      }
    }
    edges.sort(Arrays::compareUnsigned);
    List<RangeTombstone> merged = new ArrayList<>();
    for (int i = 1; i < edges.size(); i++) {
      byte[] start = edges.get(i - 1);
      append(merged, start, edges.get(i), deletionAt(a, start).max(deletionAt(b, start)));
    }
    return merged;
  }

  /** The canonical form of ranges that may overlap and be in any order. None may be empty. */
  static List<RangeTombstone> canonical(List<RangeTombstone> ranges) {
    if (ranges.size() <= 1) {
      return List.copyOf(ranges);
    }
    int half = ranges.size() / 2;
    return merge(
        canonical(ranges.subList(0, half)), canonical(ranges.subList(half, ranges.size())));
  }

  /** The deletion that a canonical list has at a position, or {@link Stamp#NONE}. */
  public static Stamp deletionAt(List<RangeTombstone> ranges, byte[] position) {
    int low = 0;
    int high = ranges.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      RangeTombstone range = ranges.get(middle);
      if (Arrays.compareUnsigned(range.end(), position) <= 0) {
        low = middle + 1;
      } else if (Arrays.compareUnsigned(range.start(), position) > 0) {
        high = middle;
      } else {
        return range.deletion;
      }
    }
    return Stamp.NONE;
  }

  private static void append(List<RangeTombstone> list, byte[] start, byte[] end, Stamp deletion) {
    if (deletion.isNone() || Arrays.equals(start, end)) {
      return;
    }
    RangeTombstone last = list.isEmpty() ? null : list.get(list.size() - 1);
    if (last != null && last.deletion.equals(deletion) && Arrays.equals(last.end(), start)) {
      list.set(list.size() - 1, new RangeTombstone(last.start(), end, deletion));
    } else {
      list.add(new RangeTombstone(start, end, deletion));
    }
  }

  /** About how much memory it holds. */
  public int weight() {
    return 96 + start().length + end().length;
  }

  void writeTo(BinaryWriter out) {
    deletion.writeTo(out.writeBytes(start()).writeBytes(end()));
  }

  static RangeTombstone readFrom(BinaryReader in) {
    return new RangeTombstone(in.readBytes(), in.readBytes(), Stamp.readFrom(in));
  }
}
