package io.colonnade.node.internal.replica.layout;

import io.colonnade.node.internal.data.Partition;
import io.colonnade.node.internal.data.Position;
import io.colonnade.node.internal.data.RangeTombstone;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.data.Row;
import io.colonnade.node.internal.data.Slice;
import io.colonnade.node.internal.data.Stamp;
import io.colonnade.node.internal.storage.Space;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the slices of one partition, with the tombstones over them, until a limit stops it. */
final class PartitionRead {
  private final TableRead read;
  private final ReadCommand command;
  private final boolean reversed;
  private final Keys keys;
  private final List<Row> rows = new ArrayList<>();
  private List<RangeTombstone> ranges = List.of();
  private Stamp deletion = Stamp.NONE;
  private int liveRows;
  private boolean stopped;
  private @Nullable Position cutOff;

  // While a slice of a partition with range tombstones is read: the next one not yet passed.
  private @Nullable StoredRanges storedRanges;
  private @Nullable RangeTombstone nextRange;

  PartitionRead(TableRead read, Keys keys) {
    this.read = read;
    this.keys = keys;
    command = read.command();
    reversed = command.reversed();
  }

  /** Where a limit stopped the read inside the partition, or null. */
  @Nullable Position cutOff() {
    return cutOff;
  }

  Partition read() {
    List<Slice> slices = command.slicesIn(keys.partition());
    boolean walks = read.isScan() || Shape.headHasElements(read.table()) || beginsAtHead(slices);
    Walker walker = walks ? read.walker() : null;
    Head head = Head.decode(walker == null ? get(keys.head()) : take(walker, keys.head()));
    deletion = head.deletion();
    Row headRow = read.rows().complete(keys.head(), head.row(), deletion, walker);
    if (!Shape.isClustered(read.table())) {
      if (!slices.isEmpty()) {
        add(headRow);
      }
      return new Partition(keys.partition(), deletion, Row.EMPTY, ranges, rows);
    }
    readSlices(slices, head.hasRanges());
    if (liveRows == 0
        && !stopped
        && headRow.isLive(command.nowSeconds())
        && !command.resumesIn(keys.partition())) {
      read.allowance().spendRow();
    }
    return new Partition(keys.partition(), deletion, headRow, ranges, rows);
  }

  /** Whether one seek finds both the head and the first row. */
  private boolean beginsAtHead(List<Slice> slices) {
    return !reversed
        && Shape.isClustered(read.table())
        && !slices.isEmpty()
        && slices.get(0).start().length == 0;
  }

  private void readSlices(List<Slice> slices, boolean hasRanges) {
    try (StoredRanges stored = hasRanges ? new StoredRanges(read.store(), keys) : null) {
      storedRanges = stored;
      ranges = hasRanges ? new ArrayList<>() : ranges;
      for (int i = 0; i < slices.size() && !stopped; i++) {
        Slice slice = slices.get(reversed ? slices.size() - 1 - i : i);
        nextRange = stored == null ? null : stored.firstIn(slice, reversed);
        readSlice(slice);
        if (i == slices.size() - 1 && slice.isRow()) {
          cutOff = null;
        }
      }
    }
    if (reversed) {
      Collections.reverse(rows);
      Collections.reverse(ranges);
    }
  }

  private void readSlice(Slice slice) {
    byte[] start = keys.row(slice.start());
    if (slice.isRow() && !read.isScan() && !Shape.rowsHaveElements(read.table())) {
      byte[] value = get(start);
      if (value != null) {
        offer(slice, start, Entries.decodeRow(keys, start, value), null);
      }
    } else if (reversed) {
      readBackwards(slice, start, keys.row(slice.end()));
    } else {
      Walker walker = read.walker();
      byte[] end = keys.row(slice.end());
      for (walker.seek(start); !stopped && walker.isBefore(end); ) {
        readRowForwards(slice, walker, Entries.rowKeyOf(walker.key(), walker.value()));
      }
    }
    if (!stopped) {
      passRanges(slice, null);
    }
  }

  private void readBackwards(Slice slice, byte[] start, byte[] end) {
    Walker walker = read.walker();
    walker.seekBefore(end);
    while (!stopped && walker.isAtOrAfter(start)) {
      if (Entries.isElement(walker.value())) {
        byte[] rowKey = Entries.rowKeyOf(walker.key(), walker.value());
        walker.seek(rowKey);
        readRowForwards(slice, walker, rowKey);
        walker.seekBefore(rowKey);
      } else {
        offer(slice, walker.key(), Entries.decodeRow(keys, walker.key(), walker.value()), null);
        walker.previous();
      }
    }
  }

  private void readRowForwards(Slice slice, Walker walker, byte[] rowKey) {
    byte[] value = null;
    if (!Entries.isElement(walker.value())) {
      value = walker.value();
      walker.next();
    }
    // A column newer than the table at hand may have left elements, which must be passed over.
    boolean hasElements = walker.isValid() && Keys.isElementOf(rowKey, walker.key());
    offer(slice, rowKey, Entries.decodeRow(keys, rowKey, value), hasElements ? walker : null);
  }

  private void offer(Slice slice, byte[] rowKey, Row entry, @Nullable Walker elements) {
    byte[] clustering = entry.clustering().key();
    passRanges(slice, clustering);
    if (stopped) {
      return;
    }
    Stamp covering = deletion;
    if (nextRange != null && nextRange.slice().contains(clustering)) {
      keep(nextRange);
      covering = covering.max(nextRange.deletion());
    }
    add(read.rows().complete(rowKey, entry, covering, elements));
    if (liveRows >= command.perPartitionLimit()) {
      stopped = true;
    } else if (read.allowance().isSpent()) {
      stopAt(Position.afterRow(keys.partition(), entry.clustering(), reversed));
    }
  }

  private void add(Row row) {
    if (!row.isEmpty()) {
      rows.add(row);
    }
    if (row.isLive(command.nowSeconds())) {
      liveRows++;
      read.allowance().spendRow();
    }
  }

  /** Keeps the range tombstones that lie wholly before a row, or with null, all that are left. */
  private void passRanges(Slice slice, byte @Nullable [] clustering) {
    while (nextRange != null && storedRanges != null) {
      byte[] farEdge = reversed ? nextRange.start() : nextRange.end();
      if (clustering != null && Keys.isBefore(clustering, farEdge) != reversed) {
        return;
      }
      keep(nextRange);
      nextRange = storedRanges.nextIn(slice, reversed);
      if (nextRange != null && read.allowance().isSpent()) {
        stopAt(new Position(keys.partition(), farEdge));
        return;
      }
    }
  }

  private void keep(RangeTombstone range) {
    boolean kept = !ranges.isEmpty() && ranges.get(ranges.size() - 1).equals(range);
    if (!kept && !deletion.hides(range.deletion())) {
      ranges.add(range);
      read.allowance().spendBytes(range.weight());
    }
  }

  private void stopAt(Position position) {
    stopped = true;
    cutOff = position;
  }

  private byte @Nullable [] get(byte[] key) {
    return read.store().get(Space.DATA, key);
  }

  /** Returns the key's value, if it has one, and leaves the walker just past it. */
  private static byte @Nullable [] take(Walker walker, byte[] key) {
    walker.seek(key);
    if (!walker.isAt(key)) {
      return null;
    }
    byte[] value = walker.value();
    walker.next();
    return value;
  }
}
