package io.colonnade.mapper;

import java.math.BigDecimal;
import java.time.Instant;

/**
 * Stores an {@code Instant} with all its nanoseconds, as a {@code decimal} of seconds since the
 * epoch, which sorts by time. Without it an {@code Instant} is a {@code timestamp}, of
 * milliseconds.
 */
public final class ExactInstant implements Converter<Instant, BigDecimal> {
  private static final int NANO_DIGITS = 9;

  @Override
  public BigDecimal toStored(Instant value) {
    return BigDecimal.valueOf(value.getEpochSecond())
        .add(BigDecimal.valueOf(value.getNano(), NANO_DIGITS));
  }

  @Override
  public Instant fromStored(BigDecimal stored) {
    long nanos = stored.remainder(BigDecimal.ONE).movePointRight(NANO_DIGITS).longValueExact();
    return Instant.ofEpochSecond(stored.toBigInteger().longValueExact(), nanos);
  }
}
