package io.colonnade.cli.transfer;

import java.util.Locale;

/** The two kinds of file. */
enum Format {
  CSV,
  JSONL;

  /** The format that a file's name suggests. */
  static Format of(String fileName) {
    return fileName.toLowerCase(Locale.ROOT).matches(".*\\.(jsonl|ndjson|json)") ? JSONL : CSV;
  }
}
