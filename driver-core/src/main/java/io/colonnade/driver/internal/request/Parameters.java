package io.colonnade.driver.internal.request;

import static io.colonnade.protocol.message.QueryOptions.FLAG_PAGE_SIZE;
import static io.colonnade.protocol.message.QueryOptions.FLAG_PAGING_STATE;
import static io.colonnade.protocol.message.QueryOptions.FLAG_SERIAL_CONSISTENCY;
import static io.colonnade.protocol.message.QueryOptions.FLAG_TIMESTAMP;
import static io.colonnade.protocol.message.QueryOptions.NO_TIMESTAMP;
import static java.util.Objects.requireNonNull;

import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.Idempotence;
import io.colonnade.driver.InvalidQueryException;
import io.colonnade.driver.Options;
import io.colonnade.driver.PageSize;
import io.colonnade.driver.SerialConsistency;
import io.colonnade.driver.Tracing;
import io.colonnade.driver.WriteTimestamp;
import io.colonnade.driver.internal.cql.Traits;
import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.bytes.WireWriter;
import org.jspecify.annotations.Nullable;

/**
 * A request's options, with every default filled in. All its attempts are sent with the same.
 *
 * @param pageSize 0 for no paging
 * @param idempotence the caller's word, or null to work it out
 */
record Parameters(
    ConsistencyLevel consistency,
    SerialConsistency serial,
    long timeoutNanos,
    long timestamp,
    int pageSize,
    byte @Nullable [] pagingState,
    boolean tracing,
    @Nullable Idempotence idempotence) {

  /** Takes a timestamp from the clock if the payload needs one, so call it in program order. */
  static Parameters of(
      Payload payload, Options given, Options defaults, byte @Nullable [] pagingState) {
    ConsistencyLevel consistency =
        requireNonNull(either(given.consistency(), defaults.consistency()));
    SerialConsistency serial =
        requireNonNull(either(given.serialConsistency(), defaults.serialConsistency()));
    if (consistency.isSerial() && payload.isConditional()) {
      boolean global = consistency == ConsistencyLevel.SERIAL;
      serial = global ? SerialConsistency.SERIAL : SerialConsistency.LOCAL_SERIAL;
      consistency = global ? ConsistencyLevel.QUORUM : ConsistencyLevel.LOCAL_QUORUM;
    }
    int rows = requireNonNull(either(given.pageSize(), defaults.pageSize())).rows();
    return new Parameters(
        consistency,
        serial,
        requireNonNull(either(given.timeout(), defaults.timeout())).duration().toNanos(),
        timestamp(payload, either(given.timestamp(), defaults.timestamp())),
        payload.kind() == Traits.Kind.READ && rows != PageSize.UNPAGED.rows() ? rows : 0,
        pagingState,
        either(given.tracing(), defaults.tracing()) == Tracing.ON,
        either(given.idempotence(), defaults.idempotence()));
  }

  private static <T> @Nullable T either(@Nullable T given, @Nullable T otherwise) {
    return given != null ? given : otherwise;
  }

  private static long timestamp(Payload payload, @Nullable WriteTimestamp given) {
    if (payload.kind() != Traits.Kind.WRITE) {
      return NO_TIMESTAMP;
    }
    if (!payload.isConditional()) {
      return given != null ? given.micros() : WriteClock.next();
    }
    if (given != null) {
      throw new InvalidQueryException(
          "A conditional write is stamped by the server, and cannot take a WriteTimestamp.");
    }
    return NO_TIMESTAMP;
  }

  Parameters resumedAt(byte[] state) {
    return new Parameters(
        consistency, serial, timeoutNanos, timestamp, pageSize, state, tracing, idempotence);
  }

  Parameters withTimeoutOfAtLeast(long nanos) {
    return new Parameters(
        consistency,
        serial,
        Math.max(timeoutNanos, nanos),
        timestamp,
        pageSize,
        pagingState,
        tracing,
        idempotence);
  }

  /**
   * Writes the consistency and the flags. The values, if any, come between this and {@link
   * #writeTail}.
   */
  void writeHead(WireWriter out, ProtocolVersion version, int otherFlags) {
    int flags =
        otherFlags
            | (pageSize > 0 ? FLAG_PAGE_SIZE : 0)
            | (pagingState != null ? FLAG_PAGING_STATE : 0)
            | (serial != SerialConsistency.SERIAL ? FLAG_SERIAL_CONSISTENCY : 0)
            | (timestamp != NO_TIMESTAMP ? FLAG_TIMESTAMP : 0);
    // The levels are declared in the order of their codes.
    out.writeShort(consistency.ordinal());
    if (version == ProtocolVersion.V5) {
      out.writeInt(flags);
    } else {
      out.writeByte(flags);
    }
  }

  void writeTail(WireWriter out) {
    if (pageSize > 0) {
      out.writeInt(pageSize);
    }
    if (pagingState != null) {
      out.writeBytes(pagingState);
    }
    if (serial != SerialConsistency.SERIAL) {
      out.writeConsistency(Consistency.LOCAL_SERIAL);
    }
    if (timestamp != NO_TIMESTAMP) {
      out.writeLong(timestamp);
    }
  }
}
