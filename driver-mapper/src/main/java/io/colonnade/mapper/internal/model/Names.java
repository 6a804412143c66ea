package io.colonnade.mapper.internal.model;

import com.google.common.reflect.TypeToken;
import io.colonnade.protocol.types.NativeType;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The default names of tables, columns and types. */
public final class Names {
  /** Before a capital that follows a small letter or digit, and before an acronym's next word. */
  private static final Pattern WORD_START =
      Pattern.compile("(?<=[\\p{Ll}\\p{Lo}\\d])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})");

  private static final Pattern TABLE = Pattern.compile("\\w{1,48}");

  private static final Pattern QUALIFIER = Pattern.compile("[^\\s<>,]*[.$]\\d*");

  /** What Cassandra keeps for future native types, or could not tell from a function. */
  private static final Set<String> RESERVED_TYPES =
      Set.of(
          "bitstring byte cast complex count distinct enum interval json macaddr maxwritetime ttl writetime"
              .split(" "));

  private Names() {}

  /** Whether a user type may have this name. */
  static boolean isTypeName(String name) {
    return NativeType.named(name) == null && !RESERVED_TYPES.contains(name);
  }

  /** Turns {@code imageURLPath} into {@code image_url_path}. */
  public static String snakeCase(String javaName) {
    return WORD_START.matcher(javaName).replaceAll("_").toLowerCase(Locale.ROOT);
  }

  /** A Java type without its packages and outer classes, for messages. */
  public static String simple(TypeToken<?> type) {
    return QUALIFIER.matcher(type.toString()).replaceAll("");
  }

  /** Whether a keyspace or table may have this name. Columns and types may have any. */
  public static boolean isTableName(String name) {
    return TABLE.matcher(name).matches();
  }
}
