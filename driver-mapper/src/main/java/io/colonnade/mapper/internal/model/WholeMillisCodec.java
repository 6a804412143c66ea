package io.colonnade.mapper.internal.model;

import io.colonnade.driver.CodecException;
import io.colonnade.driver.internal.codec.CellCodec;
import io.colonnade.driver.internal.codec.ValueBuffer;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;

/** Refuses a time that a {@code timestamp} would cut, since two such keys could become one. */
public record WholeMillisCodec(CellCodec<Object> codec) implements CellCodec<Object> {
  private static final int NANOS_PER_MILLI = 1_000_000;

  /** The value without the digits that a {@code timestamp} drops. Anything but a time is kept. */
  public static Object cut(Object value) {
    if (value instanceof Temporal time && time.isSupported(ChronoField.NANO_OF_SECOND)) {
      int nanos = time.get(ChronoField.NANO_OF_SECOND);
      return time.with(ChronoField.NANO_OF_SECOND, nanos - nanos % NANOS_PER_MILLI);
    }
    return value;
  }

  @Override
  public void write(Object value, ValueBuffer out) {
    if (!cut(value).equals(value)) {
      throw new CodecException(
          "a timestamp keeps only milliseconds, and this key has finer digits; cut it with"
              + " truncatedTo(MILLIS), or keep them all with @Convert(ExactInstant.class)");
    }
    codec.write(value, out);
  }

  @Override
  public Object read(byte[] bytes, int offset, int length) {
    return codec.read(bytes, offset, length);
  }
}
