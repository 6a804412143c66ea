package io.colonnade.driver.internal.request;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.colonnade.driver.CodecException;
import io.colonnade.driver.internal.result.Layout;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.BitSet;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A server's error text, with {@code ?} wherever it quotes a value of the request. Each value, and
 * each part of one, is looked for in the forms in which servers print it.
 */
final class Redaction {
  /** Longer text is cut, so that the work grows only with the size of the values. */
  private static final int MAX_CHARS = 2_000;

  /** Servers shorten long values, so this many of a value's first characters count as a quote. */
  private static final int PREFIX_CHARS = 12;

  /** A brace, or a word with the quote and colon that follow it if it ends a key. */
  private static final Pattern JSON_PART =
      Pattern.compile("[{}]|([\\p{L}\\p{N}_]++)(\\\\?\"{1,2}\\s*+:)?");

  private static final Pattern DIGITS = Pattern.compile("\\d+");

  private final String text;
  private final BitSet hidden = new BitSet();

  Redaction(String message) {
    // The extra characters let a value be recognized when it starts just before the cut.
    text = message.substring(0, Math.min(message.length(), MAX_CHARS + PREFIX_CHARS));
  }

  /**
   * Hides the value of one marker, which fills this part of the array.
   *
   * @param takesJson whether the statement may have the server parse text as JSON
   */
  void hideCell(
      Layout variables, int marker, byte[] bytes, int offset, int length, boolean takesJson) {
    hideBytes(ByteBuffer.wrap(bytes, offset, length));
    Object value;
    try {
      value = variables.codec(marker, Object.class).read(bytes, offset, length);
    } catch (CodecException notOfItsType) {
      value = new String(bytes, offset, length, UTF_8);
    }
    hideValue(value);
    if (takesJson && value instanceof String json) {
      hideJson(json, variables.name(marker).equals("[json]"));
    }
  }

  private void hideValue(@Nullable Object value) {
    if (value instanceof Collection<?> elements) {
      elements.forEach(this::hideValue);
    } else if (value instanceof Map<?, ?> map) {
      hideValue(map.keySet());
      hideValue(map.values());
    } else if (value instanceof ByteBuffer blob) {
      hideBytes(blob);
    } else if (value instanceof InetAddress address) {
      hide(address.getHostAddress());
    } else if (value instanceof Instant instant) {
      hide(instant.toString().replace("Z", ""));
      hide(instant.toString().replace('T', ' ').replace("Z", ""));
      hide(Long.toString(instant.toEpochMilli()));
    } else if (value instanceof String string) {
      hide(string);
      hide(string.replace("'", "''"));
    } else if (value instanceof BigInteger whole) {
      hideNumber(new BigDecimal(whole));
    } else if (value instanceof BigDecimal decimal) {
      hideNumber(decimal);
    } else if (value != null) {
      hide(value.toString());
    }
  }

  /** Printing a huge number would hold up the loop, so then every digit of the text goes. */
  private void hideNumber(BigDecimal number) {
    if (number.unscaledValue().bitLength() > 4 * MAX_CHARS
        || Math.abs((long) number.scale()) > MAX_CHARS) {
      DIGITS.matcher(text).results().forEach(run -> hidden.set(run.start(), run.end()));
      return;
    }
    hide(number.toString());
    hide(number.toPlainString());
  }

  private void hideBytes(ByteBuffer value) {
    byte[] head = new byte[Math.min(value.remaining(), MAX_CHARS)];
    value.get(value.position(), head);
    if (head.length > 0) {
      String hex = HexFormat.of().formatHex(head);
      hide("0x" + hex);
      // One byte in hexadecimal looks like any small number.
      if (head.length > 1) {
        hide(hex);
      }
    }
  }

  /**
   * A server quotes JSON in pieces, so each word is hidden. The outer keys of a whole row are the
   * names of columns, and stay.
   */
  private void hideJson(String json, boolean wholeRow) {
    int depth = 0;
    for (Matcher part = JSON_PART.matcher(json); part.find(); ) {
      String word = part.group(1);
      if (word == null) {
        depth += json.charAt(part.start()) == '{' ? 1 : -1;
      } else if (!wholeRow || depth != 1 || part.group(2) == null) {
        hide(word);
        hide(word.startsWith("0x") ? word.substring(2) : "");
      }
    }
  }

  private void hide(String value) {
    if (value.isBlank()) {
      return;
    }
    String prefix = value.substring(0, Math.min(value.length(), PREFIX_CHARS));
    for (int start = text.indexOf(prefix); start >= 0; ) {
      int end = start + prefix.length();
      while (end < text.length()
          && end - start < value.length()
          && text.charAt(end) == value.charAt(end - start)) {
        end++;
      }
      boolean quoted = prefix.length() == PREFIX_CHARS || !(splitsWord(start) || splitsWord(end));
      if (quoted) {
        hidden.set(start, end);
      }
      start = text.indexOf(prefix, quoted ? end : start + 1);
    }
  }

  private boolean splitsWord(int index) {
    return index > 0
        && index < text.length()
        && isWordPart(text.charAt(index - 1))
        && isWordPart(text.charAt(index));
  }

  /** Scripts that put no space between words have no inside of a word to spare. */
  private static boolean isWordPart(char c) {
    return c < 0x80 && (c == '_' || Character.isLetterOrDigit(c));
  }

  /** The text, without all that has been hidden. */
  String result() {
    StringBuilder result = new StringBuilder();
    for (int i = 0; i < Math.min(text.length(), MAX_CHARS); i++) {
      if (!hidden.get(i)) {
        result.append(text.charAt(i));
      } else if (i == 0 || !hidden.get(i - 1)) {
        result.append('?');
      }
    }
    return text.length() > MAX_CHARS ? result + "..." : result.toString();
  }
}
