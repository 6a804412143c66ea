package io.colonnade.cli.transfer;

import static java.nio.file.StandardOpenOption.CREATE_NEW;

import io.colonnade.cli.common.Printable;
import java.io.Closeable;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the records that were not imported, in a file that can be mended and imported in turn, and
 * the reasons in a log beside it. Neither is made before the first record, or replaces a file.
 */
final class Rejects implements Closeable {
  private static final int REASONS_SHOWN = 10;

  private final Path file;
  private final RowSource source;
  private final PrintWriter err;
  private @Nullable Writer records;
  private @Nullable Writer reasons;
  private long count;

  Rejects(Path file, RowSource source, PrintWriter err) {
    this.file = file;
    this.source = source;
    this.err = err;
  }

  /** The first free name of the form {@code stem.rejected.csv}, {@code stem.rejected-2.csv}. */
  static Path freeName(String stem, String extension) {
    for (int attempt = 1; ; attempt++) {
      Path file =
          Path.of(stem + ".rejected" + (attempt == 1 ? "" : "-" + attempt) + "." + extension);
      if (isFree(file)) {
        return file;
      }
    }
  }

  static boolean isFree(Path file) {
    return !Files.exists(file) && !Files.exists(logOf(file));
  }

  static boolean canBeMade(Path file) {
    Path folder = file.toAbsolutePath().resolveSibling("");
    return Files.isDirectory(folder) && Files.isWritable(folder);
  }

  void add(RowSource.Entry entry, String reason) throws IOException {
    String message = "Line " + entry.line() + ": " + Printable.line(reason);
    if (++count <= REASONS_SHOWN) {
      err.println(message);
    }
    if (records == null || reasons == null) {
      records = Files.newBufferedWriter(file, CREATE_NEW);
      reasons = Files.newBufferedWriter(logOf(file), CREATE_NEW);
      records.write(source.preamble());
    }
    records.write(entry.text());
    reasons.write(message + "\n");
  }

  long count() {
    return count;
  }

  String summary() {
    return "Rejected %s, written to %s. The reasons are in %s.".formatted(count, file, logOf(file));
  }

  @Override
  public void close() throws IOException {
    try (Writer first = records;
        Writer second = reasons) {
      records = null;
      reasons = null;
    }
  }

  private static Path logOf(Path file) {
    return Path.of(file + ".log");
  }
}
