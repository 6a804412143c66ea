package io.colonnade.cli.transfer;

import static java.util.Objects.requireNonNull;

import io.colonnade.cli.common.CommandFailure;
import io.colonnade.cli.common.ConnectedCommand;
import io.colonnade.cli.common.ExitCode;
import io.colonnade.cli.common.Progress;
import io.colonnade.cli.common.TableName;
import io.colonnade.cli.value.Cells;
import io.colonnade.driver.Row;
import io.colonnade.driver.Session;
import io.colonnade.driver.TableSchema;
import io.colonnade.driver.internal.lane.RowLayout;
import io.colonnade.driver.internal.lane.RowPage;
import io.colonnade.protocol.types.CqlType;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Streams a table or a query to a file. */
@Command(name = "export", description = "Write a table or a query as CSV or JSON Lines.")
public final class ExportCommand extends ConnectedCommand {
  private static final Pattern QUERY = Pattern.compile("(?i)\\s*select[\\s*]");

  @Parameters(
      index = "0",
      paramLabel = "TABLE|SELECT",
      description = "keyspace.table, or a SELECT statement.")
  private String source = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "FILE",
      description = "Where to write. The default, -, is standard output.")
  private String target = "-";

  @Option(
      names = "--format",
      paramLabel = "csv|jsonl",
      description = "The default follows the file's name, and is otherwise csv.")
  private @Nullable Format format;

  @Option(
      names = "--spreadsheet",
      description =
          "Write CSV to be opened in a spreadsheet: text that looks like a formula stays text.")
  private boolean forSpreadsheet;

  @Override
  protected int run(Session session) throws IOException {
    if (forSpreadsheet && format() != Format.CSV) {
      throw CommandFailure.usage("--spreadsheet is for CSV, but the format is JSON Lines.");
    }
    PageReader pages = new PageReader(session, query(session));
    long rows = target.equals("-") ? copy(pages, out()) : copyToFile(pages, Path.of(target));
    err().println("Exported " + rows + (rows == 1 ? " row." : " rows."));
    return ExitCode.OK;
  }

  private String query(Session session) {
    if (QUERY.matcher(source).lookingAt()) {
      return source;
    }
    TableSchema table = TableName.resolve(session, source);
    return "SELECT * FROM " + session.keyspace(table.keyspace()).qualify(table.name());
  }

  /** A failed export leaves an earlier file as it was, and no partial one that looks whole. */
  private long copyToFile(PageReader pages, Path file) throws IOException {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      try (Writer device = Files.newBufferedWriter(file)) {
        return copy(pages, device);
      }
    }
    Path real = Files.exists(file) ? file.toRealPath() : file;
    Path folder = real.toAbsolutePath().resolveSibling("");
    if (!Files.isDirectory(folder)) {
      throw new NoSuchFileException(folder.toString());
    }
    Path partial = Path.of(real + "." + ProcessHandle.current().pid() + ".partial");
    partial.toFile().deleteOnExit();
    try {
      long rows;
      if (Files.exists(real)) {
        keepPermissions(real, Files.createFile(partial));
      }
      try (Writer writer = Files.newBufferedWriter(partial)) {
        rows = copy(pages, writer);
      }
      Files.move(partial, real, StandardCopyOption.ATOMIC_MOVE);
      return rows;
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  private static void keepPermissions(Path from, Path to) throws IOException {
    if (from.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.setPosixFilePermissions(to, Files.getPosixFilePermissions(from));
    }
  }

  private long copy(PageReader pages, Writer writer) throws IOException {
    RowPage page = requireNonNull(pages.next());
    List<String> names = Cells.names(page.layout());
    RowWriter rows = rowWriter(writer, page.layout());
    long count = 0;
    try (Progress progress = new Progress(err())) {
      for (; page != null; page = pages.next()) {
        if (!Cells.names(page.layout()).equals(names)) {
          throw new CommandFailure("The table's columns changed during the export. Run it again.");
        }
        for (Row row : page.currentPage()) {
          rows.write(Cells.of(row).values());
        }
        rows.flush();
        count += page.rowCount();
        if (target.equals("-")) {
          checkOutput();
        } else {
          progress.show(Double.NaN, count + " rows");
        }
      }
    }
    return count;
  }

  private RowWriter rowWriter(Writer writer, RowLayout layout) throws IOException {
    List<CqlType> types = Cells.types(layout);
    return format() == Format.CSV
        ? new RowWriter.Csv(writer, Cells.names(layout), types, forSpreadsheet)
        : new RowWriter.JsonLines(writer, Cells.names(layout), types);
  }

  private Format format() {
    return format != null ? format : Format.of(target);
  }
}
