package io.colonnade.protocol.message;

import io.colonnade.protocol.bytes.WireWriter;
import org.jspecify.annotations.Nullable;

/** Writes a page of rows straight into its wire form. Add the cells in order, row after row. */
public final class RowsBuilder {
  private final Columns columns;
  private final WireWriter out;
  private int cellCount;

  public RowsBuilder(Columns columns) {
    this(columns, 256);
  }

  /** A builder with room for this many bytes, which include four for each cell. */
  public RowsBuilder(Columns columns, int expectedBytes) {
    this.columns = columns;
    this.out = new WireWriter(expectedBytes);
  }

  public RowsBuilder add(byte @Nullable [] cell) {
    out.writeBytes(cell);
    cellCount++;
    return this;
  }

  public RowsBuilder add(byte[] bytes, int offset, int length) {
    out.writeBytes(bytes, offset, length);
    cellCount++;
    return this;
  }

  /** The number of whole rows so far. */
  public int rowCount() {
    return cellCount == 0 ? 0 : cellCount / columns.size();
  }

  public int sizeInBytes() {
    return out.size();
  }

  /** Ends the page. The paging state is null if it is the last. */
  public Rows build(byte @Nullable [] pagingState) {
    return new Rows(
        columns, columns.size(), null, pagingState, rowCount(), out.array(), 0, out.size());
  }
}
