package io.colonnade.node.internal.replica.layout;

import com.google.common.primitives.Bytes;
import io.colonnade.node.internal.data.Cell;
import io.colonnade.node.internal.data.ReadCommand;
import io.colonnade.node.internal.data.Row;
import io.colonnade.node.internal.data.Stamp;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.node.internal.storage.StoreReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Completes a row's entry with its elements and large values, as far as a read wants them. */
final class RowReader {
  private final StoreReader store;
  private final Table table;
  private final ReadCommand command;
  private final boolean loadsLarge;
  private final Allowance allowance;

  RowReader(
      StoreReader store,
      Table table,
      ReadCommand command,
      boolean loadsLarge,
      Allowance allowance) {
    this.store = store;
    this.table = table;
    this.command = command;
    this.loadsLarge = loadsLarge;
    this.allowance = allowance;
  }

  /**
   * Returns the row without hidden data and dropped columns.
   *
   * @param elements a walker just past the row's entry, which ends up past its elements; or null
   */
  Row complete(byte[] rowKey, Row entry, Stamp covering, @Nullable Walker elements) {
    Row row = entry.under(covering);
    if (Shape.hasDroppedColumns(table)) {
      row = row.rewrite(cell -> table.columnById(cell.column()) == null ? null : cell);
    }
    allowance.spendBytes(row.weight());
    if (elements != null) {
      row = withElements(rowKey, row, covering, elements);
    }
    return row.hasStubs() ? row.rewrite(cell -> loadIfWanted(rowKey, cell)) : row;
  }

  /** Elements that are not wanted are still read until something shows that the row is live. */
  private Row withElements(byte[] rowKey, Row row, Stamp covering, Walker walker) {
    List<Cell> elements = new ArrayList<>();
    boolean live = row.isLive(command.nowSeconds());
    while (walker.isValid() && Keys.isElementOf(rowKey, walker.key())) {
      Cell element = Entries.decodeElement(walker.key(), walker.value());
      int column = element.column();
      byte[] path = element.pathKey();
      byte[] wanted = live ? command.columns().nextWanted(column, path) : path;
      if (wanted == null || table.columnById(column) == null) {
        walker.seek(Keys.column(rowKey, column + 1));
        continue;
      }
      if (!Arrays.equals(wanted, path)) {
        walker.seek(Bytes.concat(Keys.column(rowKey, column), wanted));
        continue;
      }
      allowance.spendBytes(element.weight());
      if (!covering.hides(element.stamp()) && !row.hides(element)) {
        elements.add(element);
        live |= element.stamp().isLive(command.nowSeconds());
      }
      walker.next();
    }
    return elements.isEmpty()
        ? row
        : row.merge(new Row(row.clustering(), Stamp.NONE, Stamp.NONE, elements));
  }

  /** A read for a digest spends the same, so that it stops where a read of the data does. */
  private Cell loadIfWanted(byte[] rowKey, Cell cell) {
    if (!cell.isStub() || !command.columns().wants(cell.column())) {
      return cell;
    }
    allowance.spendBytes(cell.length());
    return loadsLarge ? Entries.load(store, rowKey, cell) : cell;
  }
}
