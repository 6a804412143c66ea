package io.colonnade.driver;

/** A value of CQL's {@code duration}, whose three parts do not convert into each other. */
public record CqlDuration(int months, int days, long nanoseconds) {
  /** Checks that the parts do not differ in sign. */
  public CqlDuration {
    if ((months < 0 || days < 0 || nanoseconds < 0)
        && (months > 0 || days > 0 || nanoseconds > 0)) {
      throw new IllegalArgumentException(
          "The months, days and nanoseconds of a duration must have the same sign.");
    }
  }
}
