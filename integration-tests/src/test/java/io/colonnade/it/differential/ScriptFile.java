package io.colonnade.it.differential;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.util.List;

/** Reads the statement lists that lie beside these tests. */
final class ScriptFile {
  private ScriptFile() {}

  /** The lines that are neither blank nor comments. */
  static List<String> read(String name) throws IOException {
    return Resources.readLines(Resources.getResource(ScriptFile.class, name), UTF_8).stream()
        .filter(line -> !line.isBlank() && !line.startsWith("--"))
        .toList();
  }
}
