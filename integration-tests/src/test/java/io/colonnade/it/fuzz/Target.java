package io.colonnade.it.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;

/** What is fuzzed, each with its file of starting points and past findings. */
enum Target {
  FRAMES(FrameTarget.class, "frames.txt"),
  VALUES(ValueTarget.class, "values.txt"),
  PARSER(ParserTarget.class, Target.CQL),
  STATEMENTS(StatementTarget.class, Target.CQL),
  EDITS(EditTarget.class, "edits.txt");

  private static final String CQL = "statements.txt";

  final Class<?> entryPoint;
  private final String file;

  Target(Class<?> entryPoint, String file) {
    this.entryPoint = entryPoint;
    this.file = file;
  }

  boolean takesCql() {
    return file.equals(CQL);
  }

  List<byte[]> knownInputs() throws IOException {
    return Resources.readLines(Resources.getResource(Target.class, file), UTF_8).stream()
        .filter(line -> !line.startsWith("#"))
        .map(
            line ->
                takesCql() ? line.getBytes(UTF_8) : HexFormat.of().parseHex(line.replace(" ", "")))
        .toList();
  }
}
