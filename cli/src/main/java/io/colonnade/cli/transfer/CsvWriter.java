package io.colonnade.cli.transfer;

import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes CSV in which null is an empty field, and empty text is a pair of quotes. */
final class CsvWriter {
  private static final CsvFactory CSV =
      CsvFactory.builder().enable(CsvGenerator.Feature.ALWAYS_QUOTE_EMPTY_STRINGS).build();

  private final CsvGenerator csv;

  CsvWriter(Writer out, CsvSchema dialect) throws IOException {
    csv = CSV.createGenerator(out);
    csv.setSchema(dialect);
  }

  /** One record as text, with its line break. */
  static String render(List<? extends @Nullable String> fields, CsvSchema dialect)
      throws IOException {
    StringWriter text = new StringWriter();
    CsvWriter csv = new CsvWriter(text, dialect);
    csv.write(fields);
    csv.flush();
    return text.toString();
  }

  void write(List<? extends @Nullable String> fields) throws IOException {
    csv.writeStartArray();
    for (String field : fields) {
      if (field == null) {
        csv.writeRawValue("");
      } else {
        csv.writeString(field);
      }
    }
    csv.writeEndArray();
  }

  void flush() throws IOException {
    csv.flush();
  }
}
