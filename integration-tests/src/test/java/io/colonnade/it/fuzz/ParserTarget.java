package io.colonnade.it.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.colonnade.node.internal.cql.parse.Syntax;
import io.colonnade.protocol.error.CqlException;

/** Any text is parsed or refused, quickly and without exhausting the stack. */
public final class ParserTarget {
  private ParserTarget() {}

  public static void fuzzerTestOneInput(byte[] input) {
    try {
      Syntax.parse(new String(input, UTF_8));
    } catch (CqlException refused) {
      // The client would be told where.
    }
  }
}
