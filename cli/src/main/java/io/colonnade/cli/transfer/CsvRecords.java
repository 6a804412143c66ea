package io.colonnade.cli.transfer;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.colonnade.cli.common.CheckedReader;
import io.colonnade.cli.common.CommandFailure;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits CSV into records. A field that is empty and has no quotes is null. */
final class CsvRecords {
  /** The fields of a record, and the line that it starts on. */
  record Fields(long line, List<@Nullable String> values) {}

  private static final CsvFactory CSV =
      CsvFactory.builder()
          .enable(CsvParser.Feature.EMPTY_UNQUOTED_STRING_AS_NULL)
          .enable(CsvParser.Feature.ONLY_UNQUOTED_NULL_VALUES_AS_NULL)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(CheckedReader.MAX_LINE_CHARS).build())
          .build();

  private final CsvParser csv;
  private long nextLine = 1;

  /** If {@code padded}, the spaces around a field, outside its quotes, are not part of it. */
  CsvRecords(Reader text, CsvSchema dialect, boolean padded) throws IOException {
    csv = CSV.rebuild().configure(CsvParser.Feature.TRIM_SPACES, padded).build().createParser(text);
    csv.setSchema(dialect);
  }

  /** Returns null at the end of the text. */
  @Nullable Fields next() throws IOException {
    long line = nextLine;
    try {
      if (csv.nextToken() == null) {
        return null;
      }
      List<@Nullable String> values = new ArrayList<>();
      while (csv.nextToken() != JsonToken.END_ARRAY) {
        values.add(csv.currentToken() == JsonToken.VALUE_NULL ? null : csv.getText());
      }
      nextLine += 1 + values.stream().mapToInt(CsvRecords::lineBreaks).sum();
      return new Fields(line, values);
    } catch (JsonProcessingException e) {
      // With its quotes out of step, nothing tells where the following records start.
      throw new CommandFailure(
          "Line %s is not valid CSV: %s. A field that holds a quote must be in quotes, with its own doubled."
              .formatted(line, e.getOriginalMessage()));
    }
  }

  private static int lineBreaks(@Nullable String field) {
    boolean any = field != null && (field.indexOf('\n') >= 0 || field.indexOf('\r') >= 0);
    return any ? (int) (field + ".").lines().count() - 1 : 0;
  }
}
