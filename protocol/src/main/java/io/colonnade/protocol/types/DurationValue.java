package io.colonnade.protocol.types;

import io.colonnade.protocol.bytes.WireReader;
import io.colonnade.protocol.bytes.WireWriter;
import io.colonnade.protocol.error.CqlException;

/** A value of type duration. Its three parts never differ in sign. */
public record DurationValue(int months, int days, long nanoseconds) {
  public DurationValue {
    if ((months < 0 || days < 0 || nanoseconds < 0)
        && (months > 0 || days > 0 || nanoseconds > 0)) {
      throw CqlException.invalid("A duration's months, days and nanoseconds must share one sign");
    }
  }

  public static DurationValue decode(byte[] bytes, int offset, int length) {
    WireReader in = new WireReader(bytes, offset, length);
    long months = in.readVint();
    long days = in.readVint();
    long nanoseconds = in.readVint();
    if (months != (int) months || days != (int) days) {
      throw CqlException.invalid("A duration's months and days must each fit in 32 bits");
    }
    return new DurationValue((int) months, (int) days, nanoseconds);
  }

  public byte[] encode() {
    return new WireWriter(19)
        .writeVint(months)
        .writeVint(days)
        .writeVint(nanoseconds)
        .toByteArray();
  }
}
