package io.colonnade.cli.transfer;

import com.google.common.io.Files;
import io.colonnade.cli.common.CommandFailure;
import java.util.Locale;

/** The formats of files. */
enum Format {
  CSV,
  JSONL;

  /** By a file's name. One that promises some other format is refused. */
  static Format of(String fileName) {
    return switch (Files.getFileExtension(fileName).toLowerCase(Locale.ROOT)) {
      case "jsonl", "ndjson", "json" -> JSONL;
      case "xlsx", "xls", "ods" -> throw other(fileName, "a workbook. Use a sheet saved as CSV");
      case "gz", "zip", "bz2", "xz", "zst" ->
          throw other(fileName, "an archive. Pipe its text through -");
      case "sql" -> throw other(fileName, "SQL statements. Use a table dumped as CSV");
      default -> CSV;
    };
  }

  private static CommandFailure other(String fileName, String advice) {
    return CommandFailure.usage(
        "Files are CSV or JSON Lines, but the name %s stands for %s, or give --format."
            .formatted(fileName, advice));
  }
}
