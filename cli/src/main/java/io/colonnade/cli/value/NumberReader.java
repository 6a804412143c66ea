package io.colonnade.cli.value;

import io.colonnade.node.internal.cql.value.NativeText;
import io.colonnade.protocol.types.NativeType;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads numbers as spreadsheets write them, and refuses any that could mean two things. */
public enum NumberReader {
  /** As in {@code 1,234.5}. */
  DECIMAL_POINT,
  /** As in {@code 1.234,5}. */
  DECIMAL_COMMA,
  /** Either, whichever fits. With no comma in it, a number is read as programs write it. */
  LIKELY_POINT,
  /** Either, whichever fits. For files with semicolons, where {@code 1.234} may be a thousand. */
  UNKNOWN;

  private static final Pattern PLAIN =
      Pattern.compile("[+-]?+(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?");
  private static final Pattern GROUPED =
      Pattern.compile("[+-]?[1-9]\\d{0,2}+(?:[.,'\u2019\\h]\\d{3})++");
  private static final Pattern GROUP_SEPARATOR = Pattern.compile("[.,'\u2019\\h]");
  private static final Pattern ZERO_FRACTION = Pattern.compile("\\.0*+$");
  private static final Pattern ZERO = Pattern.compile("[+-]?[0.]*+(?:[eE].*)?");

  byte[] read(NativeType type, String text) {
    return switch (type) {
      case FLOAT, DOUBLE -> floating(type, text);
      case DECIMAL -> NativeText.parse(type, plain(text));
      default -> NativeText.parse(type, whole(text));
    };
  }

  private byte[] floating(NativeType type, String text) {
    String special =
        switch (text.toLowerCase(Locale.ROOT)) {
          case "nan" -> "NaN";
          case "infinity", "+infinity", "inf" -> "Infinity";
          case "-infinity", "-inf" -> "-Infinity";
          default -> null;
        };
    if (special != null) {
      return NativeText.parse(type, special);
    }
    String plain = plain(text);
    double value = type == NativeType.FLOAT ? Float.parseFloat(plain) : Double.parseDouble(plain);
    if (Double.isInfinite(value) || (value == 0 && !ZERO.matcher(plain).matches())) {
      throw BadValueException.of(text, "is out of the range of a " + type);
    }
    return NativeText.parse(type, plain);
  }

  private String whole(String text) {
    String plain = ZERO_FRACTION.matcher(plain(text)).replaceFirst("");
    if (plain.indexOf('e') >= 0 || plain.indexOf('E') >= 0) {
      throw BadValueException.of(
          text, "has an exponent, so a spreadsheet may have cut its digits; save it in full");
    }
    if (plain.isEmpty() || plain.indexOf('.') >= 0) {
      throw BadValueException.of(text, "is not a whole number");
    }
    return plain;
  }

  private String plain(String written) {
    String text = written.replace('\u2212', '-');
    if (this == LIKELY_POINT && PLAIN.matcher(text).matches()) {
      return text;
    }
    String withPoint = this == DECIMAL_COMMA ? null : withSeparator(text, '.');
    String withComma = this == DECIMAL_POINT ? null : withSeparator(text, ',');
    if (withPoint != null && withComma != null && !withPoint.equals(withComma)) {
      throw BadValueException.of(
          written,
          "could be %s or %s; say which with --decimal-separator".formatted(withPoint, withComma));
    }
    return Optional.ofNullable(withPoint != null ? withPoint : withComma)
        .orElseThrow(() -> BadValueException.of(written, "is not a number"));
  }

  /** The number without its grouping, or null if it cannot have this decimal separator. */
  private static @Nullable String withSeparator(String text, char separator) {
    int at = text.indexOf(separator);
    String whole = at < 0 ? text : text.substring(0, at);
    if (GROUPED.matcher(whole).matches()) {
      whole = GROUP_SEPARATOR.matcher(whole).replaceAll("");
    } else if (whole.indexOf('.') >= 0) {
      return null;
    }
    String plain = at < 0 ? whole : whole + "." + text.substring(at + 1);
    return PLAIN.matcher(plain).matches() ? plain : null;
  }
}
