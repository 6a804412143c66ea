package io.colonnade.node.internal.cql.value;

import static io.colonnade.protocol.types.NativeType.DATE;
import static io.colonnade.protocol.types.NativeType.TIMEUUID;

import io.colonnade.protocol.types.NativeType;

/** Timestamps, dates, times of day and time UUIDs, all in UTC. */
public final class Times {
  public static final long MILLIS_PER_DAY = 86_400_000L;
  public static final long NANOS_PER_DAY = MILLIS_PER_DAY * 1_000_000;

  /** A time UUID counts ticks of 100 ns from 15 October 1582. */
  private static final long TICKS_BEFORE_1970 = 0x01B21DD213814000L;

  private static final long TICKS_PER_MILLI = 10_000;

  /** Time UUIDs of one instant sort by their remaining bytes, each taken as signed. */
  private static final long LOWEST_TAIL = 0x8080808080808080L;

  private static final long HIGHEST_TAIL = 0x7F7F7F7F7F7F7F7FL;

  private Times() {}

  /** The instant of a timestamp, date or time UUID, in milliseconds since 1970. */
  public static long toMillis(NativeType type, byte[] value) {
    return switch (type) {
      case DATE -> toEpochDay(value) * MILLIS_PER_DAY;
      case TIMEUUID -> (Values.asUuid(value).timestamp() - TICKS_BEFORE_1970) / TICKS_PER_MILLI;
      default -> Values.asLong(value);
    };
  }

  /** A date, or otherwise a count of milliseconds. Like Cassandra, dates round towards 1970. */
  public static byte[] fromMillis(NativeType type, long millis) {
    return type == DATE ? fromEpochDay((int) (millis / MILLIS_PER_DAY)) : Values.ofLong(millis);
  }

  static int toEpochDay(byte[] date) {
    return Values.asInt(date) ^ Integer.MIN_VALUE;
  }

  static byte[] fromEpochDay(int day) {
    return Values.ofInt(day ^ Integer.MIN_VALUE);
  }

  public static byte[] minTimeUuid(long millis) {
    return timeUuid(millis * TICKS_PER_MILLI, LOWEST_TAIL);
  }

  public static byte[] maxTimeUuid(long millis) {
    return timeUuid((millis + 1) * TICKS_PER_MILLI - 1, HIGHEST_TAIL);
  }

  public static byte[] timeUuid(long ticksSince1970, long tail) {
    long ticks = ticksSince1970 + TICKS_BEFORE_1970;
    long head = ticks << 32 | (ticks >>> 16 & 0xFFFF0000L) | 0x1000 | (ticks >>> 48 & 0x0FFF);
    return Values.ofUuid(head, tail);
  }
}
