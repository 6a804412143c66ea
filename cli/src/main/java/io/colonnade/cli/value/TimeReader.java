package io.colonnade.cli.value;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Reads dates and times. It takes the forms that can mean one thing only, which put the year first,
 * name the month or have points, and the user's own patterns. It never guesses between 1 February
 * and 2 January.
 */
public final class TimeReader {
  public static final TimeReader STANDARD = new TimeReader(List.of(), ZoneOffset.UTC);

  private final List<DateTimeFormatter> moments = new ArrayList<>();
  private final DateTimeFormatter timeOfDay = strict(withTimeOfDay(builder()));
  private final ZoneId zone;

  /**
   * Takes the user's patterns, and the zone of times that name none.
   *
   * @throws IllegalArgumentException if a pattern is not one of {@link DateTimeFormatter}'s
   */
  public TimeReader(List<String> patterns, ZoneId zone) {
    this.zone = zone;
    for (String pattern : patterns) {
      // Strict resolving would otherwise refuse "yyyy" for want of an era.
      moments.add(moment(builder().appendPattern(pattern).parseDefaulting(ChronoField.ERA, 1)));
    }
    Stream.of(
            "uuuu-M-d",
            "uuuu/M/d",
            "uuuu.M.d",
            "d.M.uuuu",
            "uuuu年M月d日",
            "d-MMM-uuuu",
            "d MMM uuuu",
            "d MMMM uuuu",
            "MMM d, uuuu",
            "MMMM d, uuuu")
        .forEach(pattern -> moments.add(moment(builder().appendPattern(pattern))));
  }

  Instant instant(String text) {
    TemporalAccessor parts = parse(text);
    LocalDateTime local = LocalDate.from(parts).atTime(timeIn(parts));
    ZoneId named = parts.query(TemporalQueries.zone());
    ZoneId in = named != null ? named : zone;
    if (in.getRules().getValidOffsets(local).size() != 1) {
      throw BadValueException.of(
          text,
          "happens twice or never in " + in + ", where the clocks change then; add its offset");
    }
    return ZonedDateTime.of(local, in).toInstant();
  }

  LocalDate date(String text) {
    TemporalAccessor parts = parse(text);
    if (!timeIn(parts).equals(LocalTime.MIDNIGHT)) {
      throw BadValueException.of(text, "has a time of day, which a date cannot hold");
    }
    return LocalDate.from(parts);
  }

  LocalTime time(String text) {
    return attempt(text, timeOfDay, LocalTime::from)
        .findFirst()
        .orElseThrow(
            () -> BadValueException.of(text, "is not a time such as 13:05 or 13:05:09.25"));
  }

  private TemporalAccessor parse(String text) {
    return moments.stream()
        .flatMap(format -> attempt(text, format, parts -> parts))
        .filter(parts -> parts.isSupported(ChronoField.EPOCH_DAY))
        // An hour that did not resolve, such as "hh" with no AM or PM, must not pass for midnight.
        .filter(
            parts ->
                parts.isSupported(ChronoField.HOUR_OF_DAY)
                    || !parts.isSupported(ChronoField.HOUR_OF_AMPM))
        .findFirst()
        .orElseThrow(
            () ->
                BadValueException.of(
                    text,
                    "is not a date such as 2027-01-31 or 2027-01-31 13:05:09; for another order, give its pattern, such as --date-format d/M/yyyy"));
  }

  private static <T> Stream<T> attempt(
      String text, DateTimeFormatter format, Function<TemporalAccessor, T> reader) {
    try {
      return Stream.of(reader.apply(format.parse(text)));
    } catch (DateTimeException anotherForm) {
      return Stream.empty();
    }
  }

  private static LocalTime timeIn(TemporalAccessor parts) {
    LocalTime time = parts.query(TemporalQueries.localTime());
    return time == null ? LocalTime.MIDNIGHT : time;
  }

  private static DateTimeFormatter moment(DateTimeFormatterBuilder date) {
    return strict(
        withTimeOfDay(date.appendPattern("['T'][ ]"))
            .appendPattern("[ ][XXXXX][XXXX][X]")
            .optionalStart()
            .appendText(ChronoField.OFFSET_SECONDS, Map.of(0L, "UTC")));
  }

  private static DateTimeFormatterBuilder withTimeOfDay(DateTimeFormatterBuilder builder) {
    return builder
        .appendPattern("[h:mm[:ss] a]")
        .optionalStart()
        .appendPattern("H:mm[:ss]")
        .optionalStart()
        .appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, true)
        .optionalEnd()
        .optionalEnd();
  }

  private static DateTimeFormatterBuilder builder() {
    return new DateTimeFormatterBuilder().parseCaseInsensitive();
  }

  private static DateTimeFormatter strict(DateTimeFormatterBuilder builder) {
    return builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
  }
}
