package io.colonnade.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Applies {@code colonnade://user:password@host1,host2:port/keyspace?name=value} to a builder. The
 * JDK's URI class cannot split a list of hosts. No message repeats the user's part.
 */
final class SessionUri {
  static final String SCHEME = "colonnade://";

  private static final Pattern SHAPE =
      Pattern.compile("(?:([^/?@]*)@)?([^/?@]+)(?:/([^/?@]*))?(?:\\?([^@]*))?");
  private static final Pattern DURATION = Pattern.compile("(\\d{1,9})(ms|s|m)");
  private static final Map<String, BiConsumer<SessionBuilder, String>> SETTINGS =
      new TreeMap<>(
          Map.of(
              "consistency",
                  (builder, value) -> builder.defaults(constant(ConsistencyLevel.class, value)),
              "serialConsistency",
                  (builder, value) -> builder.defaults(constant(SerialConsistency.class, value)),
              "timeout", (builder, value) -> builder.defaults(RequestTimeout.of(duration(value))),
              "pageSize",
                  (builder, value) -> builder.defaults(PageSize.of(Integer.parseInt(value))),
              "connectTimeout", (builder, value) -> builder.connectTimeout(duration(value)),
              "dataCenter", SessionBuilder::localDataCenter,
              "rack", SessionBuilder::localRack,
              "lz4", (builder, value) -> builder.lz4(flag(value)),
              "tls", (builder, value) -> builder.requireTls(flag(value)),
              "trust", (builder, value) -> builder.tls(Tls.trusting(Path.of(value)))));

  private SessionUri() {}

  static boolean isUri(String text) {
    return text.strip().regionMatches(true, 0, SCHEME, 0, SCHEME.length());
  }

  static void apply(String uri, SessionBuilder builder) {
    Matcher parts = SHAPE.matcher(isUri(uri) ? uri.strip().substring(SCHEME.length()) : "");
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "Expected colonnade://[user[:password]@]host[:port][,host...][/keyspace][?name=value&...]. Percent-encode any @, / or ? within a part.");
    }
    if (parts.group(1) != null) {
      String[] user = parts.group(1).split(":", 2);
      builder.username(decode(user[0]));
      if (user.length == 2) {
        builder.password(decode(user[1]));
      }
    }
    builder.contactPoints(parts.group(2));
    if (parts.group(3) != null && !parts.group(3).isEmpty()) {
      builder.keyspace(decode(parts.group(3)));
    }
    if (parts.group(4) != null && !parts.group(4).isEmpty()) {
      for (String setting : parts.group(4).split("&", -1)) {
        applySetting(setting.split("=", 2), builder);
      }
    }
  }

  private static void applySetting(String[] nameAndValue, SessionBuilder builder) {
    String name = nameAndValue[0];
    BiConsumer<SessionBuilder, String> setter = SETTINGS.get(name);
    if (setter == null || nameAndValue.length < 2) {
      throw new IllegalArgumentException(
          "The URI has \""
              + name
              + "\" where name=value was expected. The names are "
              + SETTINGS.keySet()
              + ".");
    }
    try {
      setter.accept(builder, decode(nameAndValue[1]));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("The URI's " + name + " is wrong. " + e.getMessage(), e);
    }
  }

  private static String decode(String text) {
    try {
      // A plus sign stands for a space only in forms.
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException quotesTheText) {
      throw new IllegalArgumentException(
          "The URI has a % that two hexadecimal digits do not follow. Write it as %25.");
    }
  }

  private static <E extends Enum<E>> E constant(Class<E> type, String value) {
    for (E constant : type.getEnumConstants()) {
      if (constant.name().equalsIgnoreCase(value)) {
        return constant;
      }
    }
    throw new IllegalArgumentException(
        "Expected one of " + EnumSet.allOf(type) + ", but got " + value + ".");
  }

  private static Duration duration(String value) {
    Matcher parts = DURATION.matcher(value);
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "Expected a time such as 500ms, 5s or 1m, but got " + value + ".");
    }
    long amount = Long.parseLong(parts.group(1));
    return switch (parts.group(2)) {
      case "ms" -> Duration.ofMillis(amount);
      case "s" -> Duration.ofSeconds(amount);
      default -> Duration.ofMinutes(amount);
    };
  }

  private static boolean flag(String value) {
    if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
      throw new IllegalArgumentException("Expected true or false, but got " + value + ".");
    }
    return Boolean.parseBoolean(value);
  }
}
