package io.colonnade.node.internal.settings;

import com.google.common.base.Splitter;
import com.google.common.math.LongMath;
import com.google.common.primitives.Ints;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One setting's text. A conversion that fails says where the text was written.
 *
 * @param origin the file and line, or the variable
 * @param folder where a relative path starts
 */
public record Setting(String name, String text, String origin, Path folder) {
  private static final Pattern QUANTITY = Pattern.compile("(\\d{1,15}) ?([a-z]+)");
  private static final Pattern UUID_TEXT =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final Map<String, Long> BYTES = Map.of("mib", 1L << 20, "gib", 1L << 30);
  private static final Map<String, Long> SECONDS = Map.of("s", 1L, "m", 60L, "h", 3600L);

  /** A setting whose relative paths start from the working directory. */
  public static Setting of(String name, String text, String origin) {
    return new Setting(name, text, origin, Path.of(""));
  }

  public int asInt() {
    Integer number = Ints.tryParse(text.strip());
    if (number == null) {
      throw expected("a whole number");
    }
    return number;
  }

  public boolean asBoolean() {
    return switch (folded()) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> throw expected("true or false");
    };
  }

  public long asBytes() {
    return quantity(BYTES, "a size such as 512MiB or 4GiB");
  }

  public Duration asDuration() {
    return Duration.ofSeconds(quantity(SECONDS, "a time such as 30s, 5m or 1h"));
  }

  public UUID asUuid() {
    if (!UUID_TEXT.matcher(folded()).matches()) {
      throw expected("a host id");
    }
    return UUID.fromString(folded());
  }

  public Path asPath() {
    if (text.isBlank()) {
      throw expected("a path");
    }
    if (text.strip().startsWith("~/")) {
      throw expected("a path without ~, which only a shell expands");
    }
    return folder.resolve(text.strip());
  }

  /** The items between commas. */
  public List<String> asList() {
    return Splitter.on(',').trimResults().omitEmptyStrings().splitToList(text);
  }

  /** Runs a step that uses this setting, and adds the origin to a refusal that lacks it. */
  public void applyOrExplain(Runnable step) {
    try {
      step.run();
    } catch (IllegalArgumentException refused) {
      String problem = String.valueOf(refused.getMessage());
      throw problem.startsWith(origin) ? refused : mistake(problem);
    }
  }

  public IllegalArgumentException mistake(String problem) {
    return new IllegalArgumentException(origin + ": " + problem);
  }

  private long quantity(Map<String, Long> units, String example) {
    Matcher parts = QUANTITY.matcher(folded());
    Long unit = parts.matches() ? units.get(parts.group(2)) : null;
    if (unit == null) {
      throw expected(example);
    }
    return LongMath.saturatedMultiply(Long.parseLong(parts.group(1)), unit);
  }

  private String folded() {
    return text.strip().toLowerCase(Locale.ROOT);
  }

  private IllegalArgumentException expected(String what) {
    return mistake("%s must be %s, but is '%s'.".formatted(name, what, text));
  }

  /** Leaves the text out, since it may be a password. */
  @Override
  public String toString() {
    return name;
  }
}
