package io.colonnade.cli.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import io.colonnade.node.internal.cql.value.NativeText;
import io.colonnade.node.internal.cql.value.Values;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.CustomType;
import io.colonnade.protocol.types.NativeType;
import io.netty.util.NetUtil;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Reads what {@link ValueFormatter} writes, and the other spellings of spreadsheets and SQL dumps.
 *
 * @param exact whether to refuse a timestamp finer than a millisecond, as a key must, or to cut it
 */
public record ValueParser(NumberReader numbers, TimeReader times, boolean exact) {
  public static final ValueParser STANDARD =
      new ValueParser(NumberReader.LIKELY_POINT, TimeReader.STANDARD, false);

  public ValueParser forKeys() {
    return new ValueParser(numbers, times, true);
  }

  /**
   * Text is taken exactly as it is. Any other type ignores space around it, and is null if blank.
   *
   * @throws BadValueException if the text is not a value of the type
   */
  public byte @Nullable [] parse(CqlType type, String text) {
    try {
      if (ValueFormatter.isText(type)) {
        return NativeText.parse((NativeType) type, wellFormed(text));
      }
      String trimmed = CharMatcher.whitespace().trimFrom(text);
      return trimmed.isEmpty() ? null : parseTrimmed(type, trimmed);
    } catch (CqlException e) {
      throw new BadValueException(String.valueOf(e.getMessage()));
    } catch (ArithmeticException | DateTimeException e) {
      throw BadValueException.of(text, "is out of the range of a " + type);
    }
  }

  private byte[] parseTrimmed(CqlType type, String text) {
    if (text.equals(ValueFormatter.NO_BYTES)) {
      return Values.EMPTY;
    }
    if (type instanceof CustomType) {
      return parseSimple(NativeType.BLOB, text);
    }
    return type instanceof NativeType simple
        ? parseSimple(simple, halfWidth(text))
        : new JsonValues(this).parse(type, text);
  }

  private byte[] parseSimple(NativeType type, String text) {
    return switch (type) {
      case BOOLEAN -> Values.ofBoolean(truth(text));
      // PostgreSQL writes bytes with a backslash in place of the zero.
      case BLOB -> NativeText.parse(type, text.startsWith("\\x") ? "0" + text.substring(1) : text);
      case INET -> address(text);
      case TIMESTAMP -> Values.ofLong(millis(text));
      case DATE -> NativeText.parse(type, times.date(text).toString());
      case TIME -> Values.ofLong(times.time(text).toNanoOfDay());
      default ->
          ValueFormatter.isNumber(type) ? numbers.read(type, text) : NativeText.parse(type, text);
    };
  }

  /** Japanese input methods type digits and signs in their wide forms. */
  private static String halfWidth(String text) {
    char[] chars = text.toCharArray();
    for (int i = 0; i < chars.length; i++) {
      if (chars[i] >= '！' && chars[i] <= '～') {
        chars[i] = (char) (chars[i] - '！' + '!');
      }
    }
    return new String(chars);
  }

  private long millis(String text) {
    Instant instant = times.instant(text);
    if (exact && !instant.truncatedTo(ChronoUnit.MILLIS).equals(instant)) {
      throw BadValueException.of(
          text, "is finer than a millisecond, and cutting a key could make two rows one");
    }
    return instant.toEpochMilli();
  }

  private static boolean truth(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "t", "yes", "y", "1" -> true;
      case "false", "f", "no", "n", "0" -> false;
      default -> throw BadValueException.of(text, "is not true or false");
    };
  }

  private static byte[] address(String text) {
    byte[] address = NetUtil.createByteArrayFromIpAddressString(text);
    if (address == null) {
      throw BadValueException.of(text, "is not an IP address");
    }
    return address;
  }

  /** A JSON escape can hold half of a character, which encoding would turn into a question mark. */
  private static String wellFormed(String text) {
    if (text.chars().anyMatch(c -> Character.isSurrogate((char) c))
        && !UTF_8.newEncoder().canEncode(text)) {
      throw new BadValueException("the text holds half of a surrogate pair");
    }
    return text;
  }
}
