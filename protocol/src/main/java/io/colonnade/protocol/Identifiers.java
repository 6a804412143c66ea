package io.colonnade.protocol;

import java.util.Set;
import java.util.regex.Pattern;

/** Puts names and text into CQL so that they stay names and text. */
public final class Identifiers {
  private static final Pattern PLAIN = Pattern.compile("[a-z][a-z0-9_]*");

  private static final Set<String> RESERVED =
      Set.of(
          """
          add allow alter and apply asc authorize batch begin by columnfamily create delete desc
          describe drop entries execute false from full grant if in index infinity insert into is
          keyspace limit materialized modify nan norecursive not null of on or order primary rename
          revoke schema select set table to token true truncate unlogged update use using view where
          with"""
              .split("\\s+"));

  private Identifiers() {}

  /** Returns the name in double quotes, which is right for any name. */
  public static String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /** Returns the name as DESCRIBE shows it: bare if it is lower case and not a reserved word. */
  public static String quoteIfNeeded(String name) {
    return PLAIN.matcher(name).matches() && !RESERVED.contains(name) ? name : quote(name);
  }

  /** Returns the text as a string literal, for the few places that take no bound value. */
  public static String literal(String text) {
    return '\'' + text.replace("'", "''") + '\'';
  }
}
