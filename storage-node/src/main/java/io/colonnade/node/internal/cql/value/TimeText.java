package io.colonnade.node.internal.cql.value;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The written forms of timestamps, dates and times. A timestamp with no zone is in UTC. */
final class TimeText {
  private static final Pattern WHOLE = Pattern.compile("-?\\d+");
  private static final String TIMESTAMP_FORM = "yyyy-mm-dd[ hh:mm[:ss[.fff]]][+hhmm]";
  private static final Pattern FULL_DATE =
      Pattern.compile("(?:\\d{4}|\\+\\d{5,}|-\\d{4,})-\\d\\d-\\d\\d(?!\\d)");
  private static final Pattern TIME_OF_DAY =
      Pattern.compile("(\\d{1,9}):(\\d{1,9}):(\\d{1,9})(?:\\.(\\d{1,9}))?");
  private static final Pattern MOMENT =
      Pattern.compile(
          "(?<year>[+-]?\\d{1,9})-(?<month>\\d{1,9})-(?<day>\\d{1,9})"
              + "(?:[T ](?<hour>\\d{1,9}):(?<minute>\\d{1,9})"
              + "(?::(?<second>\\d{1,9})(?:\\.(?<fraction>\\d{0,9}))?)?)?"
              + "(?: ?(?<offset>Z|[+-]\\d\\d(?::?\\d\\d)?)| (?<zone>[A-Za-z].{0,60}))?");
  private static final DateTimeFormatter ZONE_NAME =
      DateTimeFormatter.ofPattern("[zzzz][z]", Locale.US);
  private static final DateTimeFormatter TIMESTAMP_OUT =
      DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ss.SSSX", Locale.US).withZone(ZoneOffset.UTC);
  private static final DateTimeFormatter TIME_OUT =
      DateTimeFormatter.ofPattern("HH:mm:ss.SSSSSSSSS", Locale.US);

  private TimeText() {}

  static byte[] parseTimestamp(String text) {
    if (WHOLE.matcher(text).matches()) {
      return Values.ofLong(Long.parseLong(text));
    }
    Matcher parts = match(MOMENT, text, TIMESTAMP_FORM);
    // A date alone is read as ISO 8601 has it. With a time, years count from 1 and have no sign.
    boolean wellFormed =
        parts.group("hour") == null
            ? FULL_DATE.matcher(text).lookingAt()
            : !text.startsWith("+") && part(parts, "year") > 0;
    if (!wellFormed) {
      throw new DateTimeException("expected " + TIMESTAMP_FORM);
    }
    LocalDate date = LocalDate.of(part(parts, "year"), part(parts, "month"), part(parts, "day"));
    int hour = part(parts, "hour");
    LocalTime withinHour =
        LocalTime.of(
            0, part(parts, "minute"), part(parts, "second"), nanos(parts.group("fraction")));
    LocalDateTime local =
        hour == 24 && withinHour.equals(LocalTime.MIDNIGHT)
            ? date.plusDays(1).atStartOfDay()
            : date.atTime(withinHour.withHour(hour));
    return Values.ofLong(local.atZone(zone(parts)).toInstant().toEpochMilli());
  }

  /** A whole number is the stored form itself, in which 1 January 1970 is 2^31. */
  static byte[] parseDate(String text) {
    return WHOLE.matcher(text).matches()
        ? Values.ofInt(Integer.parseUnsignedInt(text))
        : Times.fromEpochDay(Math.toIntExact(LocalDate.parse(text).toEpochDay()));
  }

  static byte[] parseTime(String text) {
    if (WHOLE.matcher(text).matches()) {
      return Values.ofLong(LocalTime.ofNanoOfDay(Long.parseLong(text)).toNanoOfDay());
    }
    Matcher parts = match(TIME_OF_DAY, text.trim(), "hh:mm:ss[.fffffffff]");
    LocalTime time =
        LocalTime.of(
            Integer.parseInt(parts.group(1)),
            Integer.parseInt(parts.group(2)),
            Integer.parseInt(parts.group(3)),
            nanos(parts.group(4)));
    return Values.ofLong(time.toNanoOfDay());
  }

  static String formatTimestamp(byte[] value) {
    return TIMESTAMP_OUT.format(Instant.ofEpochMilli(Values.asLong(value)));
  }

  static String formatDate(byte[] value) {
    return LocalDate.ofEpochDay(Times.toEpochDay(value)).toString();
  }

  static String formatTime(byte[] value) {
    long nanos = Math.floorMod(Values.asLong(value), Times.NANOS_PER_DAY);
    return TIME_OUT.format(LocalTime.ofNanoOfDay(nanos));
  }

  private static Matcher match(Pattern pattern, String text, String form) {
    Matcher matcher = pattern.matcher(text);
    if (!matcher.matches()) {
      throw new DateTimeException("expected " + form);
    }
    return matcher;
  }

  private static int part(Matcher parts, String name) {
    String digits = parts.group(name);
    return digits == null ? 0 : Integer.parseInt(digits);
  }

  private static int nanos(@Nullable String fraction) {
    return fraction == null ? 0 : Integer.parseInt(fraction + "0".repeat(9 - fraction.length()));
  }

  private static ZoneId zone(Matcher parts) {
    String offset = parts.group("offset");
    if (offset != null) {
      return ZoneOffset.of(offset);
    }
    String name = parts.group("zone");
    return name == null ? ZoneOffset.UTC : ZoneId.from(ZONE_NAME.parse(name));
  }
}
