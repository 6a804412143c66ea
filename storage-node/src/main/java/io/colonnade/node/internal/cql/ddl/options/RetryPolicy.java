package io.colonnade.node.internal.cql.ddl.options;

import io.colonnade.node.internal.cql.parse.Syntax;
import io.colonnade.protocol.error.CqlException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values of {@code speculative_retry} and {@code additional_write_policy}. */
final class RetryPolicy {
  private static final Pattern THRESHOLD =
      Pattern.compile("(\\d{1,9}(?:\\.\\d{0,20})?|\\.\\d{1,20})(ms|p|percentile)");
  private static final Pattern COMBINED =
      Pattern.compile("(min|max)\\(([^,\\s]+)\\s*,\\s*([^,\\s]+)\\)");

  private RetryPolicy() {}

  static String read(String option, String given) {
    String shown = shown(given.toLowerCase(Locale.ROOT));
    if (shown == null) {
      throw CqlException.config(
          "The option %s must be like NEVER, ALWAYS, 99p, 50ms or MIN(99p,50ms), not '%s'"
              .formatted(option, Syntax.abbreviate(given)));
    }
    return shown;
  }

  private static @Nullable String shown(String policy) {
    Matcher combined = COMBINED.matcher(policy);
    if (combined.matches()) {
      return combine(combined.group(1), threshold(combined.group(2)), threshold(combined.group(3)));
    }
    return switch (policy) {
      case "always" -> "ALWAYS";
      case "never", "none" -> "NEVER";
      default -> threshold(policy);
    };
  }

  /** One percentile and one time, shown in that order. */
  private static @Nullable String combine(
      String function, @Nullable String first, @Nullable String second) {
    if (first == null || second == null || first.endsWith("p") == second.endsWith("p")) {
      return null;
    }
    String arguments = first.endsWith("p") ? first + "," + second : second + "," + first;
    return function.toUpperCase(Locale.ROOT) + "(" + arguments + ")";
  }

  private static @Nullable String threshold(String text) {
    Matcher matcher = THRESHOLD.matcher(text);
    if (!matcher.matches()) {
      return null;
    }
    BigDecimal amount = new BigDecimal(matcher.group(1));
    if (matcher.group(2).equals("ms")) {
      return amount.intValue() + "ms";
    }
    return amount.signum() > 0 && amount.doubleValue() < 100
        ? amount.setScale(4, RoundingMode.HALF_EVEN).stripTrailingZeros().toPlainString() + "p"
        : null;
  }
}
