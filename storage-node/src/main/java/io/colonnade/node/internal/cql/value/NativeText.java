package io.colonnade.node.internal.cql.value;

import static io.colonnade.protocol.error.CqlException.invalid;
import static io.colonnade.protocol.types.NativeType.ASCII;
import static io.colonnade.protocol.types.NativeType.BIGINT;
import static io.colonnade.protocol.types.NativeType.BLOB;
import static io.colonnade.protocol.types.NativeType.BOOLEAN;
import static io.colonnade.protocol.types.NativeType.COUNTER;
import static io.colonnade.protocol.types.NativeType.DATE;
import static io.colonnade.protocol.types.NativeType.DECIMAL;
import static io.colonnade.protocol.types.NativeType.DOUBLE;
import static io.colonnade.protocol.types.NativeType.DURATION;
import static io.colonnade.protocol.types.NativeType.FLOAT;
import static io.colonnade.protocol.types.NativeType.INET;
import static io.colonnade.protocol.types.NativeType.INT;
import static io.colonnade.protocol.types.NativeType.SMALLINT;
import static io.colonnade.protocol.types.NativeType.TEXT;
import static io.colonnade.protocol.types.NativeType.TIME;
import static io.colonnade.protocol.types.NativeType.TIMESTAMP;
import static io.colonnade.protocol.types.NativeType.TIMEUUID;
import static io.colonnade.protocol.types.NativeType.TINYINT;
import static io.colonnade.protocol.types.NativeType.VARINT;

import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.types.DurationValue;
import io.colonnade.protocol.types.NativeType;
import io.netty.util.NetUtil;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.DateTimeException;
import java.util.HexFormat;
import java.util.UUID;
import java.util.regex.Pattern;

/** The text of a native value, without quotes: what literals, casts and JSON strings hold. */
public final class NativeText {
  private static final Pattern UUID_FORM =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final int MAX_QUOTED_CHARACTERS = 60;

  private NativeText() {}

  /**
   * Reads a value. No text at all gives the empty value, where the type has one.
   *
   * @throws CqlException an invalid request, if the text is not a value of the type
   */
  public static byte[] parse(NativeType type, String text) {
    if (text.length() > Numbers.MAX_DIGITS && Numbers.TYPES.contains(type)) {
      throw Numbers.tooLong();
    }
    try {
      byte[] value = text.isEmpty() && type != BLOB ? Values.EMPTY : convert(type, text);
      type.validate(value);
      return value;
    } catch (NumberFormatException | ArithmeticException e) {
      throw unreadable(type, text, "it is malformed or out of range");
    } catch (IllegalArgumentException | DateTimeException e) {
      throw unreadable(type, text, String.valueOf(e.getMessage()));
    }
  }

  public static String format(NativeType type, byte[] value) {
    if (Values.isHollow(type, value)) {
      return "";
    }
    return switch (type) {
      case ASCII, TEXT -> Values.asText(value);
      case BLOB -> "0x" + HexFormat.of().formatHex(value);
      case BOOLEAN -> String.valueOf(value[0] != 0);
      case UUID, TIMEUUID -> Values.asUuid(value).toString();
      case INET -> formatAddress(value);
      case TIMESTAMP -> TimeText.formatTimestamp(value);
      case DATE -> TimeText.formatDate(value);
      case TIME -> TimeText.formatTime(value);
      case DURATION -> DurationText.format(DurationValue.decode(value, 0, value.length));
      case TINYINT, SMALLINT, INT, BIGINT, COUNTER, FLOAT, DOUBLE, VARINT, DECIMAL ->
          Numbers.decode(type, value).toString();
    };
  }

  private static byte[] convert(NativeType type, String text) {
    return switch (type) {
      case ASCII, TEXT -> Values.ofText(text);
      case BLOB -> parseHex(text);
      case BOOLEAN -> parseBoolean(text);
      case UUID, TIMEUUID -> parseUuid(text);
      case INET -> parseAddress(text);
      case TIMESTAMP -> TimeText.parseTimestamp(text);
      case DATE -> TimeText.parseDate(text);
      case TIME -> TimeText.parseTime(text);
      case DURATION -> DurationText.parse(text);
      case TINYINT -> Numbers.encode(type, Byte.parseByte(text));
      case SMALLINT -> Numbers.encode(type, Short.parseShort(text));
      case INT -> Values.ofInt(Integer.parseInt(text));
      case BIGINT, COUNTER -> Values.ofLong(Long.parseLong(text));
      case FLOAT -> Numbers.encode(type, Float.parseFloat(text));
      case DOUBLE -> Numbers.encode(type, Double.parseDouble(text));
      case VARINT -> Numbers.encode(type, new BigInteger(text));
      case DECIMAL -> Numbers.encode(type, new BigDecimal(text));
    };
  }

  private static byte[] parseHex(String text) {
    if (!text.startsWith("0x") || text.length() % 2 != 0) {
      throw new IllegalArgumentException("expected 0x and pairs of hexadecimal digits");
    }
    return HexFormat.of().parseHex(text, 2, text.length());
  }

  private static byte[] parseBoolean(String text) {
    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      throw new IllegalArgumentException("expected true or false");
    }
    return Values.ofBoolean(Boolean.parseBoolean(text));
  }

  private static byte[] parseUuid(String text) {
    if (!UUID_FORM.matcher(text).matches()) {
      throw new IllegalArgumentException("expected hexadecimal digits in groups of 8-4-4-4-12");
    }
    return Values.ofUuid(UUID.fromString(text));
  }

  /** Never looks a name up: that would block, and let any client make the node send queries. */
  private static byte[] parseAddress(String text) {
    InetAddress address = NetUtil.createInetAddressFromIpAddressString(text);
    if (address == null) {
      throw new IllegalArgumentException("expected an IPv4 or IPv6 address");
    }
    return address.getAddress();
  }

  private static String formatAddress(byte[] value) {
    try {
      return InetAddress.getByAddress(value).getHostAddress();
    } catch (UnknownHostException e) {
      throw new IllegalArgumentException("An address has 4 or 16 bytes", e);
    }
  }

  private static CqlException unreadable(NativeType type, String text, String reason) {
    String shown = text.substring(0, Math.min(text.length(), MAX_QUOTED_CHARACTERS));
    return invalid("Cannot read '" + shown + "' as " + type + ": " + reason);
  }
}
