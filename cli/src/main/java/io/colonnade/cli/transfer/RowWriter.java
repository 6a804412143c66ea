package io.colonnade.cli.transfer;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.colonnade.cli.value.ValueFormatter;
import io.colonnade.protocol.types.CqlType;
import java.io.Flushable;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a result's rows to a file. */
sealed interface RowWriter extends Flushable {
  void write(byte[] @Nullable [] row) throws IOException;

  /** A header, and then a record for each row. */
  final class Csv implements RowWriter {
    private static final char BYTE_ORDER_MARK = (char) 0xFEFF;

    private final CsvWriter csv;
    private final List<CqlType> types;
    private final boolean forSpreadsheet;

    Csv(Writer out, List<String> names, List<CqlType> types, boolean forSpreadsheet)
        throws IOException {
      if (forSpreadsheet) {
        // Without it, Excel reads the file in the machine's legacy encoding.
        out.write(BYTE_ORDER_MARK);
      }
      this.csv =
          new CsvWriter(
              out, CsvSchema.emptySchema().withLineSeparator(forSpreadsheet ? "\r\n" : "\n"));
      this.types = types;
      this.forSpreadsheet = forSpreadsheet;
      csv.write(forSpreadsheet ? names.stream().map(Formulas::guard).toList() : names);
    }

    @Override
    public void write(byte[] @Nullable [] row) throws IOException {
      List<@Nullable String> fields = new ArrayList<>(row.length);
      for (int i = 0; i < row.length; i++) {
        byte[] value = row[i];
        fields.add(value == null ? null : text(types.get(i), value));
      }
      csv.write(fields);
    }

    private String text(CqlType type, byte[] value) {
      String text = ValueFormatter.text(type, value);
      return forSpreadsheet && !ValueFormatter.isNumber(type) ? Formulas.guard(text) : text;
    }

    @Override
    public void flush() throws IOException {
      csv.flush();
    }
  }

  /** An object on each line. */
  final class JsonLines implements RowWriter {
    private final JsonGenerator json;
    private final List<String> names;
    private final List<CqlType> types;

    JsonLines(Writer out, List<String> names, List<CqlType> types) throws IOException {
      this.json = new JsonFactory().setRootValueSeparator(null).createGenerator(out);
      this.names = names;
      this.types = types;
    }

    @Override
    public void write(byte[] @Nullable [] row) throws IOException {
      ValueFormatter.writeObject(json, names, types, row);
      json.writeRaw('\n');
    }

    @Override
    public void flush() throws IOException {
      json.flush();
    }
  }
}
