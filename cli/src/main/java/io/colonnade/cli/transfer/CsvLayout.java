package io.colonnade.cli.transfer;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.colonnade.cli.common.CommandFailure;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * How a CSV file is laid out. The table's column names are known, so this is found and not guessed:
 * the header is the early record that holds the most of them, under whichever delimiter gives that.
 *
 * @param headerLine the line of the header, or 0 if the user gave the names
 */
record CsvLayout(char delimiter, long headerLine, List<String> header) {
  static final String USUAL_DELIMITERS = ",;\t|";

  private static final int SAMPLE_CHARS = 64 * 1024;
  private static final int SAMPLE_RECORDS = 30;

  static CsvLayout find(BufferedReader text, String delimiters, ColumnNames names)
      throws IOException {
    String sample = peek(text);
    CsvLayout best = null;
    long bestScore = 0;
    for (int i = 0; i < delimiters.length(); i++) {
      for (CsvLayout candidate : candidates(sample, delimiters.charAt(i))) {
        long score =
            candidate.header().stream()
                .mapToInt(names::find)
                .filter(at -> at >= 0)
                .distinct()
                .count();
        if (score > bestScore) {
          best = candidate;
          bestScore = score;
        }
      }
    }
    if (best == null) {
      throw new CommandFailure(
          sample.isBlank()
              ? "The file is empty."
              : "No line near the top of the file names any of the table's columns. Add a header, or list the file's columns with --columns. If the file is not UTF-8, name its --encoding.");
    }
    return best;
  }

  /** For a file with no header: the first delimiter that gives its first record so many fields. */
  static CsvLayout named(BufferedReader text, String delimiters, List<String> columns)
      throws IOException {
    String sample = peek(text);
    for (int i = 0; i < delimiters.length(); i++) {
      List<CsvLayout> records = candidates(sample, delimiters.charAt(i));
      if (!records.isEmpty() && records.get(0).header().size() == columns.size()) {
        return new CsvLayout(delimiters.charAt(i), 0, columns);
      }
    }
    return new CsvLayout(delimiters.charAt(0), 0, columns);
  }

  /** Whether the file was typed with a space after each delimiter, as its header was. */
  boolean isPadded() {
    return header.size() > 1 && header.stream().skip(1).allMatch(name -> name.startsWith(" "));
  }

  /**
   * Whether the program that wrote the file quotes every field, needed or not, and so writes an
   * empty cell as a pair of quotes. An export never looks so.
   */
  boolean quotesEverything(BufferedReader text) throws IOException {
    if (headerLine == 0 || CsvWriter.render(header, dialect()).startsWith(quoted(header))) {
      return false;
    }
    String sample = peek(text);
    return candidates(sample, delimiter).stream()
        .filter(record -> record.headerLine >= headerLine && record.header.size() == header.size())
        .allMatch(record -> sample.contains(quoted(record.header)));
  }

  private String quoted(List<String> fields) {
    return fields.stream()
        .map(field -> '"' + field.replace("\"", "\"\"") + '"')
        .collect(joining(String.valueOf(delimiter)));
  }

  CsvSchema dialect() {
    return CsvSchema.emptySchema().withColumnSeparator(delimiter);
  }

  private static List<CsvLayout> candidates(String sample, char delimiter) throws IOException {
    List<CsvLayout> found = new ArrayList<>();
    CsvRecords records =
        new CsvRecords(
            new StringReader(sample),
            CsvSchema.emptySchema().withColumnSeparator(delimiter),
            false);
    try {
      for (CsvRecords.Fields record = records.next();
          record != null && found.size() < SAMPLE_RECORDS;
          record = records.next()) {
        List<String> header =
            record.values().stream().map(name -> Objects.toString(name, "")).toList();
        found.add(new CsvLayout(delimiter, record.line(), header));
      }
    } catch (CommandFailure wrongDelimiterOrEndOfSample) {
      return found;
    }
    return found;
  }

  private static String peek(BufferedReader text) throws IOException {
    CharBuffer sample = CharBuffer.allocate(SAMPLE_CHARS);
    text.mark(SAMPLE_CHARS + 1);
    int read = 0;
    while (sample.hasRemaining() && read >= 0) {
      read = text.read(sample);
    }
    text.reset();
    return sample.flip().toString();
  }
}
