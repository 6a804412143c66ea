package io.colonnade.cli.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.CountingInputStream;
import io.colonnade.cli.common.CheckedReader;
import io.colonnade.cli.common.CommandFailure;
import io.colonnade.cli.common.ConnectedCommand;
import io.colonnade.cli.common.ExitCode;
import io.colonnade.cli.common.Progress;
import io.colonnade.cli.common.Streams;
import io.colonnade.cli.common.TableName;
import io.colonnade.cli.value.NumberReader;
import io.colonnade.cli.value.TimeReader;
import io.colonnade.cli.value.ValueParser;
import io.colonnade.driver.Session;
import io.colonnade.driver.Ttl;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Streams a file into a table. */
@Command(name = "import", description = "Load CSV or JSON Lines into a table that exists.")
public final class ImportCommand extends ConnectedCommand {
  @Parameters(index = "0", paramLabel = "TABLE", description = "keyspace.table")
  private String table = "";

  @Parameters(
      index = "1",
      paramLabel = "FILE",
      description = "What to load, or - for standard input.")
  private String file = "-";

  @Option(
      names = "--format",
      paramLabel = "csv|jsonl",
      description = "The default follows the file's name, and is otherwise csv.")
  private @Nullable Format format;

  @Option(names = "--encoding", paramLabel = "NAME", description = "The default is UTF-8.")
  private Charset encoding = UTF_8;

  @Option(
      names = "--delimiter",
      paramLabel = "CHAR",
      description = "The default is whichever of comma, semicolon, tab and | the header has.")
  private @Nullable String delimiter;

  @Option(
      names = "--columns",
      split = ",",
      paramLabel = "NAME",
      description = "The columns of a CSV file that has no header, in order.")
  private List<String> columns = new ArrayList<>();

  @Option(
      names = "--skip",
      split = ",",
      paramLabel = "NAME",
      description = "Columns of the file to leave out.")
  private List<String> skipped = new ArrayList<>();

  @Option(
      names = "--null",
      paramLabel = "TEXT",
      description = "What means null in CSV, besides an empty field, such as \\N or NULL.")
  private @Nullable String nullText;

  @Option(
      names = "--decimal-separator",
      paramLabel = ".|,",
      description = "Settles numbers such as 1,234.")
  private @Nullable Character decimalSeparator;

  @Option(
      names = "--date-format",
      paramLabel = "PATTERN",
      description =
          "A java.time pattern for dates that do not start with the year, such as d/M/yyyy. May be repeated.")
  private List<String> datePatterns = new ArrayList<>();

  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      description = "The zone of timestamps that have none. The default is UTC.")
  private ZoneId zone = ZoneOffset.UTC;

  @Option(
      names = "--spreadsheet",
      description = "Remove the apostrophes that export --spreadsheet put before formulas.")
  private boolean guarded;

  @Option(names = "--ttl", paramLabel = "SECONDS", description = "Let the imported values expire.")
  private @Nullable Integer ttlSeconds;

  @Option(
      names = "--rejects",
      paramLabel = "FILE",
      description =
          "A new file for the rejected rows. The default is NAME.rejected.EXT, beside the input.")
  private @Nullable Path rejectsFile;

  @Override
  protected int run(Session session) throws IOException {
    Target target =
        new Target(
            session,
            TableName.resolve(session, table),
            ttlSeconds == null ? null : new Ttl(ttlSeconds));
    boolean piped = file.equals("-");
    long size = piped ? 0 : Files.size(Path.of(file));
    try (CountingInputStream bytes =
            new CountingInputStream(piped ? System.in : Streams.open(Path.of(file)));
        Progress progress = new Progress(err())) {
      RowSource source = source(format(), CheckedReader.open(bytes, encoding), target);
      try (Rejects rejects = new Rejects(rejectsFile(), source, err())) {
        Loader loader = new Loader(session, target, rejects);
        try {
          load(
              source,
              loader,
              line ->
                  progress.show(
                      size == 0 ? Double.NaN : (double) bytes.getCount() / size, "line " + line));
        } finally {
          loader.finish();
          progress.clear();
          report(loader, rejects);
        }
        source.doubt().ifPresent(err()::println);
        return rejects.count() == 0 ? ExitCode.OK : ExitCode.ROWS_REJECTED;
      }
    }
  }

  private static void load(RowSource source, Loader loader, LongConsumer onLine)
      throws IOException {
    long line = 0;
    try {
      for (RowSource.Entry entry = source.next(); entry != null; entry = source.next()) {
        loader.add(entry);
        line = entry.line();
        onLine.accept(line);
      }
    } catch (CommandFailure e) {
      String rest = line == 0 ? "" : "\nNo record after the one on line " + line + " was sent.";
      throw new CommandFailure(ExitCode.FAILED, e.getMessage() + rest, e);
    }
  }

  private void report(Loader loader, Rejects rejects) {
    err().println("Imported " + loader.imported() + (loader.imported() == 1 ? " row." : " rows."));
    if (rejects.count() > 0) {
      err().println(rejects.summary());
    }
  }

  private RowSource source(Format kind, BufferedReader text, Target target) throws IOException {
    ColumnNames names = new ColumnNames(target.names(), skipped);
    if (kind == Format.JSONL) {
      return new JsonLinesSource(text, target, names, parser(NumberReader.LIKELY_POINT));
    }
    String delimiters = delimiters();
    CsvLayout layout =
        columns.isEmpty()
            ? CsvLayout.find(text, delimiters, names)
            : CsvLayout.named(text, delimiters, columns);
    if (layout.headerLine() > 1) {
      err()
          .println(
              "The header is on line " + layout.headerLine() + ". What is above it is left out.");
    }
    if (nullText == null && layout.quotesEverything(text)) {
      nullText = "";
      err()
          .println(
              "The file quotes every field, so \"\" is read as null. To keep it as empty text, name another null, such as --null '\\N'.");
    }
    // Spreadsheets use semicolons exactly where the comma is taken for decimals.
    ValueParser parser =
        parser(layout.delimiter() == ';' ? NumberReader.UNKNOWN : NumberReader.LIKELY_POINT);
    return new CsvSource(
        text, layout, target, names, new CsvSource.Spelling(parser, nullText, guarded));
  }

  private String delimiters() {
    if (delimiter == null) {
      return CsvLayout.USUAL_DELIMITERS;
    }
    String given = delimiter.equals("\\t") ? "\t" : delimiter;
    if (given.length() != 1) {
      throw CommandFailure.usage("--delimiter must be one character, or \\t for a tab.");
    }
    return given;
  }

  private ValueParser parser(NumberReader unlessTold) {
    NumberReader numbers =
        decimalSeparator == null
            ? unlessTold
            : switch (decimalSeparator) {
              case '.' -> NumberReader.DECIMAL_POINT;
              case ',' -> NumberReader.DECIMAL_COMMA;
              default ->
                  throw CommandFailure.usage("--decimal-separator must be a point or a comma.");
            };
    try {
      return new ValueParser(numbers, new TimeReader(datePatterns, zone), false);
    } catch (IllegalArgumentException e) {
      throw CommandFailure.usage("--date-format is not a java.time pattern. " + e.getMessage());
    }
  }

  private Path rejectsFile() {
    if (rejectsFile == null) {
      return Rejects.freeName(stem(), format().name().toLowerCase(Locale.ROOT));
    }
    if (!Rejects.isFree(rejectsFile)) {
      throw CommandFailure.usage(rejectsFile + " or its log exists. Give --rejects a new name.");
    }
    if (!Rejects.canBeMade(rejectsFile)) {
      throw CommandFailure.usage(
          "The folder of " + rejectsFile + " is missing or read-only. Give --rejects another.");
    }
    return rejectsFile;
  }

  /** The input's path without its extension, or only its name if nothing can be put beside it. */
  private String stem() {
    if (file.equals("-")) {
      return "stdin";
    }
    Path input = Path.of(file);
    boolean beside = Files.isRegularFile(input) && Rejects.canBeMade(input);
    return String.valueOf(beside ? input : input.getFileName()).replaceFirst("\\.\\w+$", "");
  }

  private Format format() {
    return format != null ? format : Format.of(file);
  }
}
