package io.colonnade.cli.transfer;

import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import com.google.common.base.Strings;
import io.colonnade.cli.common.CommandFailure;
import io.colonnade.cli.value.BadValueException;
import io.colonnade.cli.value.ValueParser;
import io.colonnade.driver.ColumnSchema.Kind;
import java.io.IOException;
import java.io.Reader;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the records under a CSV file's header. Empty ones, which spreadsheets leave, are no rows.
 */
final class CsvSource implements RowSource {
  /**
   * How the fields are spelled.
   *
   * @param nullText a word that means null when it has no quotes, besides the empty field. If it is
   *     itself empty, a pair of quotes is null too.
   * @param guarded whether {@link Formulas} were guarded
   */
  record Spelling(ValueParser parser, @Nullable String nullText, boolean guarded) {}

  private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?totals?:?|sum|summe|合計|総計");

  private final CsvRecords records;
  private final CsvLayout layout;
  private final Target target;
  private final ColumnNames names;
  private final Spelling spelling;
  private final ValueParser keyParser;
  private final int[] columns;
  private CsvRecords.@Nullable Fields last;

  CsvSource(Reader text, CsvLayout layout, Target target, ColumnNames names, Spelling spelling)
      throws IOException {
    CsvSchema dialect = layout.dialect();
    this.records =
        new CsvRecords(
            text,
            spelling.nullText() == null ? dialect : dialect.withNullValue(spelling.nullText()),
            layout.isPadded());
    this.layout = layout;
    this.target = target;
    this.names = names;
    this.spelling = spelling;
    this.keyParser = spelling.parser().forKeys();
    this.columns = layout.header().stream().map(this::unguarded).mapToInt(names::find).toArray();
    checkHeader();
  }

  private void checkHeader() {
    BitSet seen = new BitSet();
    for (int i = 0; i < columns.length; i++) {
      String name = layout.header().get(i);
      if (columns[i] == ColumnNames.UNKNOWN && !name.isBlank()) {
        throw headerFailure(names.unknown(name));
      }
      if (columns[i] >= 0) {
        if (seen.get(columns[i])) {
          throw headerFailure(names.name(columns[i]) + " is given twice");
        }
        seen.set(columns[i]);
      }
    }
    for (int column = 0; column < target.names().size(); column++) {
      if (target.is(column, Kind.PARTITION_KEY) && !seen.get(column)) {
        throw headerFailure(names.name(column) + " is part of the key, and is missing");
      }
    }
  }

  private CommandFailure headerFailure(String problem) {
    String place =
        layout.headerLine() == 0 ? "--columns" : "the header on line " + layout.headerLine();
    return new CommandFailure("In " + place + ", " + problem + ".");
  }

  @Override
  public @Nullable Entry next() throws IOException {
    for (CsvRecords.Fields record = records.next(); record != null; record = records.next()) {
      if ("".equals(spelling.nullText())) {
        record.values().replaceAll(Strings::emptyToNull);
      }
      if (record.line() > layout.headerLine() && !isEmpty(record.values())) {
        last = record;
        return new Line(record);
      }
    }
    return null;
  }

  /** A last row that says "Total" may be data, so it is imported, but not in silence. */
  @Override
  public Optional<String> doubt() {
    return Optional.ofNullable(last)
        .filter(record -> TOTAL.matcher(String.valueOf(record.values().get(0)).strip()).matches())
        .map(
            record ->
                "Line " + record.line() + " looks like a row of totals, but was read as data.");
  }

  private boolean isEmpty(List<@Nullable String> fields) {
    return fields.size() < columns.length
        ? fields.stream().allMatch(CsvSource::isBlank)
        : fields.stream().allMatch(field -> field == null);
  }

  @Override
  public String preamble() throws IOException {
    return CsvWriter.render(layout.header(), layout.dialect());
  }

  private byte[] @Nullable [] row(List<@Nullable String> fields) {
    if (fields.size() < columns.length) {
      throw wrongCount(fields);
    }
    byte[] @Nullable [] row = target.newRow();
    for (int i = 0; i < fields.size(); i++) {
      String field = fields.get(i);
      int column = i < columns.length ? columns[i] : ColumnNames.UNKNOWN;
      if (column >= 0) {
        row[column] = field == null ? null : value(column, unguarded(field));
      } else if (column == ColumnNames.UNKNOWN && !isBlank(field)) {
        throw i < columns.length
            ? new BadValueException("field " + (i + 1) + " has a value, but no name in the header")
            : wrongCount(fields);
      }
    }
    return row;
  }

  private byte @Nullable [] value(int column, String field) {
    try {
      return (target.isKey(column) ? keyParser : spelling.parser())
          .parse(target.type(column), field);
    } catch (BadValueException e) {
      throw new BadValueException(names.name(column) + ": " + e.getMessage());
    }
  }

  private BadValueException wrongCount(List<@Nullable String> fields) {
    return new BadValueException(
        "the header has %s fields, but this record has %s"
            .formatted(columns.length, fields.size()));
  }

  private String unguarded(String field) {
    return spelling.guarded() ? Formulas.unguard(field) : field;
  }

  private static boolean isBlank(@Nullable String field) {
    return field == null || field.isBlank();
  }

  private final class Line implements Entry {
    private final CsvRecords.Fields record;

    Line(CsvRecords.Fields record) {
      this.record = record;
    }

    @Override
    public long line() {
      return record.line();
    }

    @Override
    public byte[] @Nullable [] values() {
      return row(record.values());
    }

    @Override
    public String text() throws IOException {
      return CsvWriter.render(record.values(), layout.dialect());
    }
  }
}
