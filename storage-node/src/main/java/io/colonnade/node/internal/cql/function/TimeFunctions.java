package io.colonnade.node.internal.cql.function;

import static io.colonnade.protocol.error.CqlException.invalid;
import static io.colonnade.protocol.types.NativeType.BIGINT;
import static io.colonnade.protocol.types.NativeType.DATE;
import static io.colonnade.protocol.types.NativeType.DURATION;
import static io.colonnade.protocol.types.NativeType.TIME;
import static io.colonnade.protocol.types.NativeType.TIMESTAMP;
import static io.colonnade.protocol.types.NativeType.TIMEUUID;

import io.colonnade.node.internal.cql.value.Times;
import io.colonnade.node.internal.cql.value.Values;
import io.colonnade.protocol.types.DurationValue;
import io.colonnade.protocol.types.NativeType;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The current time, conversions between kinds of time, and rounding down. All are in UTC. */
final class TimeFunctions {
  private static final long NANOS_PER_MILLI = 1_000_000;

  private TimeFunctions() {}

  /** Returns no overloads if the name is not one of these functions. */
  static List<Signature> overloads(String name) {
    return switch (name) {
      case "uuid" -> fresh(name, NativeType.UUID, source -> Values.ofUuid(source.randomUuid()));
      case "now", "current_timeuuid", "currenttimeuuid" ->
          fresh(name, TIMEUUID, source -> source.timeUuid(source.reserveTicks(1)));
      case "current_timestamp", "currenttimestamp" ->
          fresh(name, TIMESTAMP, source -> Values.ofLong(source.clock().nowMillis()));
      case "current_date", "currentdate" ->
          fresh(name, DATE, source -> Times.fromMillis(DATE, source.clock().nowMillis()));
      case "current_time", "currenttime" ->
          fresh(
              name,
              TIME,
              source -> Values.ofLong(source.clock().nowMicros() * 1_000 % Times.NANOS_PER_DAY));
      case "min_timeuuid", "mintimeuuid" -> bound(name, Times::minTimeUuid);
      case "max_timeuuid", "maxtimeuuid" -> bound(name, Times::maxTimeUuid);
      case "to_date", "todate" -> conversions(name, DATE, TIMEUUID, TIMESTAMP);
      case "to_timestamp", "totimestamp" -> conversions(name, TIMESTAMP, TIMEUUID, DATE);
      case "to_unix_timestamp", "tounixtimestamp" ->
          conversions(name, BIGINT, TIMEUUID, TIMESTAMP, DATE);
      case "floor" -> floors();
      default -> List.of();
    };
  }

  static List<Signature> conversions(String name, NativeType to, NativeType... sources) {
    return Stream.of(sources)
        .map(
            from ->
                Signature.unary(name, from, to, v -> Times.fromMillis(to, Times.toMillis(from, v))))
        .toList();
  }

  /** Moves a timestamp or date by a duration, forwards (1) or backwards (-1). */
  static byte[] shift(NativeType type, byte[] time, byte[] duration, int direction) {
    DurationValue by = duration(duration);
    if (isTooFine(by, type)) {
      throw new DateTimeException("the duration is finer than a " + type);
    }
    long start = plusMonths(Times.toMillis(type, time), (long) direction * by.months());
    return Times.fromMillis(type, start + direction * fixedMillis(by));
  }

  private static List<Signature> fresh(
      String name, NativeType type, Function<Generator, byte[]> body) {
    return List.of(Signature.scalar(name, List.of(), type, (none, source) -> body.apply(source)));
  }

  private static List<Signature> bound(String name, LongFunction<byte[]> body) {
    return List.of(Signature.unary(name, TIMESTAMP, TIMEUUID, v -> body.apply(Values.asLong(v))));
  }

  private static List<Signature> floors() {
    List<Signature> floors = new ArrayList<>();
    for (NativeType from : List.of(TIMESTAMP, TIMEUUID, DATE)) {
      NativeType to = from == DATE ? DATE : TIMESTAMP;
      Function<byte[][], byte @Nullable []> body = args -> floor(from, to, args);
      floors.add(Signature.strict("floor", List.of(from, DURATION), to, body));
      floors.add(Signature.strict("floor", List.of(from, DURATION, to), to, body));
    }
    floors.add(Signature.strict("floor", List.of(TIME, DURATION), TIME, TimeFunctions::floorTime));
    return floors;
  }

  private static byte[] floor(NativeType from, NativeType to, byte[][] arguments) {
    long time = Times.toMillis(from, arguments[0]);
    DurationValue step = step(arguments[1]);
    long start = arguments.length > 2 ? Times.toMillis(to, arguments[2]) : 0;
    if (isTooFine(step, to)) {
      throw invalid("The step of floor is finer than a " + to);
    }
    if (start > time) {
      throw invalid("floor was given a time before its starting time");
    }
    if (step.months() > 0) {
      return Times.fromMillis(to, floorByMonths(time, step, start));
    }
    long millis = fixedMillis(step);
    return Times.fromMillis(to, millis == 0 ? time : time - (time - start) % millis);
  }

  /** A step of whole months counts calendar months and ignores the day, as it does in Cassandra. */
  private static long floorByMonths(long time, DurationValue step, long start) {
    long high = (month(time) - month(start)) / step.months();
    long low = fixedMillis(step) == 0 ? high : 0;
    while (low < high) {
      long middle = (low + high + 1) / 2;
      if (afterSteps(start, step, middle) <= time) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return afterSteps(start, step, low);
  }

  private static long afterSteps(long start, DurationValue step, long count) {
    return Math.addExact(
        plusMonths(start, count * step.months()), Math.multiplyExact(count, fixedMillis(step)));
  }

  private static byte[] floorTime(byte[][] arguments) {
    long time = Values.asLong(arguments[0]);
    DurationValue step = step(arguments[1]);
    if (step.months() != 0 || step.days() != 0 || step.nanoseconds() > Times.NANOS_PER_DAY) {
      throw invalid("The step of floor on a time of day is at most 24h");
    }
    return Values.ofLong(step.nanoseconds() == 0 ? time : time - time % step.nanoseconds());
  }

  private static DurationValue step(byte[] value) {
    DurationValue step = duration(value);
    if (step.months() < 0 || step.days() < 0 || step.nanoseconds() < 0) {
      throw invalid("The step of floor cannot be negative");
    }
    return step;
  }

  private static DurationValue duration(byte[] value) {
    return DurationValue.decode(value, 0, value.length);
  }

  private static boolean isTooFine(DurationValue duration, NativeType type) {
    return (type == DATE ? duration.nanoseconds() : duration.nanoseconds() % NANOS_PER_MILLI) != 0;
  }

  private static long fixedMillis(DurationValue duration) {
    return duration.days() * Times.MILLIS_PER_DAY + duration.nanoseconds() / NANOS_PER_MILLI;
  }

  private static long month(long millis) {
    return utc(millis).getLong(ChronoField.PROLEPTIC_MONTH);
  }

  private static long plusMonths(long millis, long months) {
    return utc(millis).plusMonths(months).toInstant().toEpochMilli();
  }

  private static OffsetDateTime utc(long millis) {
    return Instant.ofEpochMilli(millis).atOffset(ZoneOffset.UTC);
  }
}
