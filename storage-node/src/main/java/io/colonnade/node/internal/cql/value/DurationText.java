package io.colonnade.node.internal.cql.value;

import io.colonnade.protocol.types.DurationValue;
import java.time.DateTimeException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The written forms of a duration: {@code 1h30m}, and the three of ISO 8601. */
final class DurationText {
  private static final Pattern PART =
      Pattern.compile("\\G(\\d+)(mo|ms|us|\u00B5s|ns|[ywdhms])", Pattern.CASE_INSENSITIVE);
  private static final Pattern ISO_WEEKS = Pattern.compile("P(\\d+)W");
  private static final List<Pattern> ISO_FORMS =
      List.of(
          Pattern.compile(
              "P(?:(\\d+)Y)?(?:(\\d+)M)?(?:(\\d+)D)?(?:T(?:(\\d+)H)?(?:(\\d+)M)?(?:(\\d+)S)?)?"),
          Pattern.compile("P(\\d{4})-(\\d\\d)-(\\d\\d)T(\\d\\d):(\\d\\d):(\\d\\d)"));
  private static final List<Unit> ISO_UNITS =
      List.of(Unit.Y, Unit.MO, Unit.D, Unit.H, Unit.M, Unit.S);

  /** From the largest down, each as a multiple of months (0), days (1) or nanoseconds (2). */
  private enum Unit {
    Y(0, 12),
    MO(0, 1),
    W(1, 7),
    D(1, 1),
    H(2, 3_600_000_000_000L),
    M(2, 60_000_000_000L),
    S(2, 1_000_000_000),
    MS(2, 1_000_000),
    US(2, 1_000),
    NS(2, 1);

    final int part;
    final long size;

    Unit(int part, long size) {
      this.part = part;
      this.size = size;
    }
  }

  private DurationText() {}

  static byte[] parse(String text) {
    boolean negative = text.startsWith("-");
    String unsigned = negative ? text.substring(1) : text;
    long[] parts = new long[3];
    if (unsigned.startsWith("P")) {
      parseIso(unsigned, parts);
    } else {
      parseUnits(unsigned, parts);
    }
    int sign = negative ? -1 : 1;
    return new DurationValue(
            sign * Math.toIntExact(parts[0]), sign * Math.toIntExact(parts[1]), sign * parts[2])
        .encode();
  }

  static String format(DurationValue value) {
    long[] parts = {value.months(), value.days(), value.nanoseconds()};
    boolean negative = parts[0] < 0 || parts[1] < 0 || parts[2] < 0;
    StringBuilder text = new StringBuilder(negative ? "-" : "");
    for (Unit unit : Unit.values()) {
      long count = Math.abs(parts[unit.part] / unit.size);
      if (count != 0 && unit != Unit.W) {
        text.append(count).append(unit.name().toLowerCase(Locale.ROOT));
        parts[unit.part] %= unit.size;
      }
    }
    return text.toString();
  }

  private static void parseUnits(String text, long[] parts) {
    Matcher matcher = PART.matcher(text);
    int end = 0;
    Unit previous = null;
    while (matcher.find()) {
      Unit unit = Unit.valueOf(matcher.group(2).replace('\u00B5', 'u').toUpperCase(Locale.ROOT));
      if (previous != null && unit.compareTo(previous) <= 0) {
        throw new DateTimeException("units must come once each, from the largest down");
      }
      add(parts, unit, matcher.group(1));
      previous = unit;
      end = matcher.end();
    }
    if (previous == null || end < text.length()) {
      throw new DateTimeException("expected a form such as 1y2mo3d4h5m6s");
    }
  }

  private static void parseIso(String text, long[] parts) {
    Matcher weeks = ISO_WEEKS.matcher(text);
    if (weeks.matches()) {
      add(parts, Unit.W, weeks.group(1));
      return;
    }
    Matcher matcher =
        ISO_FORMS.stream()
            .map(form -> form.matcher(text))
            .filter(Matcher::matches)
            .findFirst()
            .orElseThrow(() -> new DateTimeException("expected a form such as P1Y2M3DT4H5M6S"));
    for (int i = 0; i < ISO_UNITS.size(); i++) {
      if (matcher.group(i + 1) != null) {
        add(parts, ISO_UNITS.get(i), matcher.group(i + 1));
      }
    }
  }

  private static void add(long[] parts, Unit unit, String count) {
    long amount = Math.multiplyExact(Long.parseLong(count), unit.size);
    parts[unit.part] = Math.addExact(parts[unit.part], amount);
  }
}
