package io.colonnade.node.internal.cql.select;

import static io.colonnade.protocol.error.CqlException.invalid;

import io.colonnade.node.internal.cql.term.Inputs;
import io.colonnade.node.internal.cql.term.RowView;
import io.colonnade.protocol.message.Rows;
import io.colonnade.protocol.message.RowsBuilder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of one response, as they are gathered. */
final class Page {
  /** A page ends early once it is this large. */
  private static final int FULL_BYTES = 16 << 20;

  /** A result that cannot be split is refused once it is this large. */
  private static final int MAX_BYTES = 64 << 20;

  private static final int BYTES_PER_HELD_ROW = 256;

  private final Selection selection;
  private final Inputs inputs;
  private final int size;
  private final @Nullable Comparator<RowView> order;
  private final List<Held> held;
  private long heldBytes;
  private @Nullable RowsBuilder rows;
  private int expectedBytes = 64;
  private int count;

  /** A finished row that waits to be sorted. */
  private record Held(RowView source, Rows cells) {}

  /**
   * @param size the rows in a full page, or 0 if there is no paging
   * @param order set if rows arrive out of order, which rules out paging
   */
  Page(Selection selection, Inputs inputs, int size, @Nullable Comparator<RowView> order) {
    this.selection = selection;
    this.inputs = inputs;
    this.size = size;
    this.order = order;
    this.held = order == null ? List.of() : new ArrayList<>();
  }

  static void requireRoom(long bytes) {
    if (bytes > MAX_BYTES) {
      throw invalid(
          "The result is over " + (MAX_BYTES >> 20) + " MiB. Read it in pages, or select less");
    }
  }

  /** Saves growing the buffer, if it is told before the first row. */
  void expect(long bytes) {
    expectedBytes = (int) Math.min(bytes, FULL_BYTES);
  }

  void add(@Nullable RowView row) {
    count++;
    if (order == null || row == null) {
      selection.write(row, inputs, rows());
      requireRoom(rows().sizeInBytes());
      return;
    }
    RowsBuilder one = new RowsBuilder(selection.resultColumns(), 64);
    selection.write(row, inputs, one);
    heldBytes += one.sizeInBytes() + BYTES_PER_HELD_ROW;
    requireRoom(heldBytes);
    held.add(new Held(row, one.build(null)));
  }

  boolean isFull() {
    return size > 0 && (count >= size || (rows != null && rows.sizeInBytes() >= FULL_BYTES));
  }

  /** How many more rows fit. */
  int room() {
    return size == 0 ? Integer.MAX_VALUE : size - count;
  }

  /** Ends the page. Rows that had to be sorted are cut to the limit only now. */
  Rows finish(byte @Nullable [] pagingState, int limit) {
    if (order != null) {
      held.stream()
          .sorted(Comparator.comparing(Held::source, order))
          .limit(limit)
          .forEach(row -> Stream.of(row.cells().toList().get(0)).forEach(rows()::add));
    }
    return rows().build(pagingState);
  }

  private RowsBuilder rows() {
    if (rows == null) {
      rows = new RowsBuilder(selection.resultColumns(), expectedBytes);
    }
    return rows;
  }
}
