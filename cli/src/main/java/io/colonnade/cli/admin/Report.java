package io.colonnade.cli.admin;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.colonnade.cli.common.TextTable;
import io.colonnade.cli.value.Cells;
import io.colonnade.cli.value.ValueFormatter;
import io.colonnade.driver.Row;
import io.colonnade.driver.internal.lane.RowLayout;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.ListType;
import io.colonnade.protocol.types.NativeType;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** What an admin command found: named lists of rows from the node's views. */
final class Report {
  private final Map<String, List<Row>> sections = new LinkedHashMap<>();

  void add(String name, List<Row> rows) {
    sections.put(name, rows);
  }

  void printJson(PrintWriter out) throws IOException {
    JsonGenerator json = new JsonFactory().createGenerator(out).useDefaultPrettyPrinter();
    json.writeStartObject();
    for (Map.Entry<String, List<Row>> section : sections.entrySet()) {
      json.writeArrayFieldStart(section.getKey());
      for (Row row : section.getValue()) {
        Cells cells = Cells.of(row);
        ValueFormatter.writeObject(
            json, Cells.names(cells.layout()), Cells.types(cells.layout()), cells.values());
      }
      json.writeEndArray();
    }
    json.writeEndObject();
    json.flush();
    out.println();
  }

  void printTables(PrintWriter out) {
    sections.forEach(
        (name, rows) -> {
          if (!rows.isEmpty()) {
            table(rows).print(out);
            out.println();
          }
        });
  }

  private static TextTable table(List<Row> rows) {
    RowLayout layout = Cells.of(rows.get(0)).layout();
    List<CqlType> types = Cells.types(layout);
    TextTable table =
        new TextTable(Cells.names(layout), i -> ValueFormatter.isNumber(types.get(i)));
    for (Row row : rows) {
      table.add(
          IntStream.range(0, types.size()).mapToObj(i -> cell(row, i, types.get(i))).toList());
    }
    return table;
  }

  private static String cell(Row row, int column, CqlType type) {
    if (row.isNull(column)) {
      return "";
    }
    // Every double in these views is a share of a whole.
    if (type == NativeType.DOUBLE) {
      return String.format(Locale.ROOT, "%.1f%%", 100 * row.getDouble(column));
    }
    return type instanceof ListType
        ? String.join(", ", row.getList(column, String.class))
        : String.valueOf(row.getObject(column));
  }
}
