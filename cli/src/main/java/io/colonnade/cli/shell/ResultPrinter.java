package io.colonnade.cli.shell;

import io.colonnade.cli.common.Printable;
import io.colonnade.cli.common.TextTable;
import io.colonnade.cli.value.ValueFormatter;
import io.colonnade.driver.ColumnInfo;
import io.colonnade.driver.internal.lane.RowPage;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.IntStream;

/** Shows results for people to read, a page at a time. */
final class ResultPrinter {
  private final PrintWriter out;
  private boolean expanded;

  ResultPrinter(PrintWriter out) {
    this.out = out;
  }

  boolean isExpanded() {
    return expanded;
  }

  void setExpanded(boolean on) {
    expanded = on;
  }

  void print(RowPage page, long rowsBefore) {
    if (definitionColumn(page) >= 0) {
      printDefinitions(page);
    } else if (expanded) {
      printExpanded(page, rowsBefore);
    } else if (page.rowCount() > 0
        || (hasColumns(page) && rowsBefore == 0 && !page.hasMorePages())) {
      printTable(page);
    }
  }

  void finish(RowPage last, long rows) {
    if (hasColumns(last) && definitionColumn(last) < 0) {
      out.println(
          "(" + rows + (rows == 1 ? " row" : " rows") + (last.hasMorePages() ? " shown)" : ")"));
    }
  }

  private void printTable(RowPage page) {
    TextTable table =
        new TextTable(
            page.columns().stream().map(ColumnInfo::name).toList(),
            column -> ValueFormatter.isNumber(page.layout().type(column)));
    for (int row = 0; row < page.rowCount(); row++) {
      table.add(cells(page, row));
    }
    table.print(out);
    out.println();
  }

  private void printExpanded(RowPage page, long rowsBefore) {
    for (int row = 0; row < page.rowCount(); row++) {
      TextTable table =
          new TextTable(List.of("Row " + (rowsBefore + row + 1), ""), column -> false);
      List<String> cells = cells(page, row);
      for (int column = 0; column < cells.size(); column++) {
        table.add(List.of(page.layout().name(column), cells.get(column)));
      }
      table.print(out);
      out.println();
    }
  }

  /** DESCRIBE gives whole statements, which are shown as they are so that they can be run again. */
  private void printDefinitions(RowPage page) {
    for (int row = 0; row < page.rowCount(); row++) {
      out.println(Printable.lines(cells(page, row).get(definitionColumn(page))));
      out.println();
    }
  }

  private static List<String> cells(RowPage page, int row) {
    return IntStream.range(0, page.layout().size())
        .mapToObj(
            column -> {
              byte[] value = page.copy(row, column);
              return value == null
                  ? "null"
                  : ValueFormatter.text(page.layout().type(column), value);
            })
        .toList();
  }

  private static int definitionColumn(RowPage page) {
    return page.columns().size() == 4 && page.layout().find("keyspace_name") == 0
        ? page.layout().find("create_statement")
        : -1;
  }

  private static boolean hasColumns(RowPage page) {
    return !page.columns().isEmpty();
  }
}
