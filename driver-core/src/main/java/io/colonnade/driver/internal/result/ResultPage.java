package io.colonnade.driver.internal.result;

import io.colonnade.driver.CodecException;
import io.colonnade.driver.ColumnInfo;
import io.colonnade.driver.ExecutionInfo;
import io.colonnade.driver.Result;
import io.colonnade.driver.Row;
import io.colonnade.driver.internal.codec.CellCodec;
import io.colonnade.driver.internal.codec.NativeCodec;
import io.colonnade.driver.internal.concurrent.Blocking;
import io.colonnade.driver.internal.lane.RowPage;
import io.colonnade.protocol.bytes.BigEndian;
import io.colonnade.protocol.bytes.WireReader;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.message.Rows;
import java.util.AbstractList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.RandomAccess;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One response. Its cells are found once, and decoded only when they are asked for. Immutable. */
public final class ResultPage implements RowPage {
  private static final Rows NO_ROWS = new Rows(null, 0, null, null, 0, new byte[0], 0, 0);
  private static final int[] NO_CELLS = {};

  private final Layout layout;
  private final byte[] bytes;
  private final int[] valueOffsets;
  private final int rowCount;
  private final byte @Nullable [] pagingState;
  private final Served served;
  private final @Nullable Supplier<CompletableFuture<RowPage>> next;

  /**
   * Checks that the rows are whole.
   *
   * @param next fetches the following page, if there is one
   * @throws CqlException if they are not
   */
  public ResultPage(
      Layout layout,
      Rows rows,
      Served served,
      @Nullable Supplier<CompletableFuture<RowPage>> next) {
    if (rows.columnCount() != layout.size()) {
      throw CqlException.protocol(
          "Expected " + layout.size() + " columns, but got " + rows.columnCount());
    }
    this.layout = layout;
    this.bytes = rows.cells();
    this.rowCount = rows.rowCount();
    this.valueOffsets = rowCount == 0 ? NO_CELLS : findValues(rows);
    this.pagingState = rows.pagingState();
    this.served = served;
    this.next = next;
  }

  /** The result of a statement that gives no rows. */
  public static ResultPage empty(Served served) {
    return new ResultPage(Layout.EMPTY, NO_ROWS, served, null);
  }

  private static int[] findValues(Rows rows) {
    int[] offsets = new int[rows.rowCount() * rows.columnCount()];
    WireReader in = new WireReader(rows.cells(), rows.offset(), rows.length());
    for (int cell = 0; cell < offsets.length; cell++) {
      offsets[cell] = in.skip(Math.max(0, in.readInt()));
    }
    return offsets;
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public int rowCount() {
    return rowCount;
  }

  @Override
  public byte[] bytes() {
    return bytes;
  }

  @Override
  public int offset(int row, int column) {
    return valueOffsets[row * layout.size() + Objects.checkIndex(column, layout.size())];
  }

  @Override
  public int length(int row, int column) {
    return lengthAt(offset(row, column));
  }

  int lengthAt(int offset) {
    return BigEndian.getInt(bytes, offset - Integer.BYTES);
  }

  /** CQL lets a number or a date have no bytes. Java has no such value, so it reads as null. */
  boolean isNull(int column, int length) {
    return length < 0 || (length == 0 && !NativeCodec.hasEmptyValue(layout.type(column)));
  }

  @Override
  public <T> @Nullable T get(int row, int column, CellCodec<T> codec) {
    int offset = offset(row, column);
    int length = lengthAt(offset);
    try {
      return isNull(column, length) ? null : codec.read(bytes, offset, length);
    } catch (CodecException e) {
      throw layout.explain("read", column, e);
    }
  }

  @Override
  public Position row(int row) {
    return new PageRow(this, Objects.checkIndex(row, rowCount));
  }

  @Override
  public byte @Nullable [] pagingState() {
    return pagingState;
  }

  @Override
  public CompletableFuture<RowPage> fetchNext() {
    if (next == null) {
      throw new IllegalStateException("This is the last page. Ask hasMorePages() first.");
    }
    return next.get();
  }

  @Override
  @SuppressWarnings("unchecked") // The same future, so that cancelling it reaches the request.
  public CompletableFuture<Result> nextPageAsync() {
    return (CompletableFuture<Result>) (CompletableFuture<? extends Result>) fetchNext();
  }

  @Override
  public List<ColumnInfo> columns() {
    return layout.describe();
  }

  @Override
  public List<Row> currentPage() {
    return new RowList();
  }

  @Override
  public boolean hasMorePages() {
    return next != null;
  }

  @Override
  public boolean wasApplied() {
    boolean conditional = rowCount > 0 && layout.size() > 0 && layout.name(0).equals("[applied]");
    return !conditional || row(0).getBoolean(0);
  }

  @Override
  public ExecutionInfo info() {
    return served.toInfo();
  }

  @Override
  public Optional<Row> first() {
    return rowCount > 0 ? Optional.of(row(0)) : RowPage.super.first();
  }

  @Override
  public Iterator<Row> iterator() {
    return new RowIterator(this);
  }

  @Override
  public String toString() {
    return "Result of " + rowCount + (hasMorePages() ? " rows so far " : " rows ") + layout.names();
  }

  private final class RowList extends AbstractList<Row> implements RandomAccess {
    @Override
    public Row get(int index) {
      return row(index);
    }

    @Override
    public int size() {
      return rowCount;
    }
  }

  private static final class RowIterator implements Iterator<Row> {
    private RowPage page;
    private int row;

    RowIterator(RowPage first) {
      page = first;
    }

    @Override
    public boolean hasNext() {
      // A page may be empty although more follow.
      while (row == page.rowCount() && page.hasMorePages()) {
        page = Blocking.call(page::fetchNext);
        row = 0;
      }
      return row < page.rowCount();
    }

    @Override
    public Row next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return page.row(row++);
    }
  }
}
