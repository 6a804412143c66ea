package io.colonnade.cli.transfer;

import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The records of a file that is being imported. */
interface RowSource {
  /** One record, not yet understood. */
  interface Entry {
    /** The line that it starts on, from 1. */
    long line();

    /**
     * Its values, by the index of their columns in the {@link Target}.
     *
     * @throws io.colonnade.cli.value.BadValueException if it cannot be a row of the table
     */
    byte[] @Nullable [] values();

    /** The record in its file's format, with a line break. */
    String text() throws IOException;
  }

  /** Returns null at the end of the file. */
  @Nullable Entry next() throws IOException;

  /** What a file of such records starts with. */
  String preamble() throws IOException;

  /** What the user should check, once the whole file has been read. */
  default Optional<String> doubt() {
    return Optional.empty();
  }
}
