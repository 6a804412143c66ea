package io.colonnade.node.internal.transport;

import io.colonnade.protocol.error.ErrorCode;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/** Counts of the statements that the server has answered since it started. Thread-safe. */
public final class RequestStats {
  /** Latency buckets double from 16 microseconds to 17 seconds. One more holds the rest. */
  public static final int BOUNDED_BUCKETS = 21;

  private static final int FIRST_BUCKET_BITS = 4;

  private final LongAdder[] latency = adders(BOUNDED_BUCKETS + 1);
  private final LongAdder[] errors = adders(ErrorCode.values().length);
  private final LongAdder totalMicros = new LongAdder();

  /** The longest latency that a bounded bucket holds. */
  public static long bucketLimitMicros(int bucket) {
    return 1L << (FIRST_BUCKET_BITS + bucket);
  }

  /** How many statements fell in each bucket, from their arrival to their answer. */
  public long[] latencyCounts() {
    return Stream.of(latency).mapToLong(LongAdder::sum).toArray();
  }

  public long totalMicros() {
    return totalMicros.sum();
  }

  /** How many errors of this kind were sent, for requests of any kind. */
  public long errors(ErrorCode code) {
    return errors[code.ordinal()].sum();
  }

  void recordStatement(long nanos) {
    long micros = nanos / 1000;
    int bits = Long.SIZE - Long.numberOfLeadingZeros(Math.max(0, micros - 1) >> FIRST_BUCKET_BITS);
    latency[Math.min(bits, BOUNDED_BUCKETS)].increment();
    totalMicros.add(micros);
  }

  void recordError(ErrorCode code) {
    errors[code.ordinal()].increment();
  }

  private static LongAdder[] adders(int count) {
    return Stream.generate(LongAdder::new).limit(count).toArray(LongAdder[]::new);
  }
}
