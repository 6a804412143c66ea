package io.colonnade.cli.common;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jline.utils.AttributedString;

/** Rows of text, aligned by the columns that they take on a terminal: a kanji takes two. */
public final class TextTable {
  /** One long value must not pad every other row to its length. */
  private static final int MAX_PADDED_WIDTH = 200;

  private final List<List<String>> rows = new ArrayList<>();
  private final IntPredicate alignsRight;

  public TextTable(List<String> header, IntPredicate alignsRight) {
    this.alignsRight = alignsRight;
    add(header);
  }

  public void add(List<String> cells) {
    rows.add(cells.stream().map(Printable::line).toList());
  }

  public void print(PrintWriter out) {
    int[] widths = IntStream.range(0, rows.get(0).size()).map(this::widthOfColumn).toArray();
    out.println(line(rows.get(0), widths));
    StringJoiner rule = new StringJoiner("+");
    IntStream.of(widths).forEach(width -> rule.add("-".repeat(width + 2)));
    out.println(rule);
    rows.subList(1, rows.size()).forEach(row -> out.println(line(row, widths)));
  }

  private String line(List<String> cells, int[] widths) {
    StringJoiner line = new StringJoiner(" | ", " ", "");
    for (int i = 0; i < widths.length; i++) {
      String cell = cells.get(i);
      String padding = " ".repeat(Math.max(0, widths[i] - width(cell)));
      line.add(
          alignsRight.test(i) ? padding + cell : i == widths.length - 1 ? cell : cell + padding);
    }
    return line.toString();
  }

  private int widthOfColumn(int column) {
    return Math.min(
        MAX_PADDED_WIDTH, rows.stream().mapToInt(row -> width(row.get(column))).max().orElse(0));
  }

  private static int width(String text) {
    return new AttributedString(text).columnLength();
  }
}
