package io.colonnade.protocol.message;

import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.bytes.WireReader;
import io.colonnade.protocol.bytes.WireWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What follows the statement in QUERY and EXECUTE, and the statements in BATCH.
 *
 * @param values each is null, {@link #UNSET} or a value
 * @param valueNames one for each value, or empty if they are bound by position
 * @param pageSize 0 for no paging
 * @param timestamp the default for writes, in microseconds, or {@link #NO_TIMESTAMP}
 * @param keyspace in version 5, replaces the connection's keyspace
 * @param nowInSeconds in version 5, replaces the server's clock for expiry, or {@link #NO_NOW}
 */
public record QueryOptions(
    Consistency consistency,
    Consistency serialConsistency,
    byte[] @Nullable [] values,
    List<String> valueNames,
    boolean skipMetadata,
    int pageSize,
    byte @Nullable [] pagingState,
    long timestamp,
    @Nullable String keyspace,
    int nowInSeconds) {

  /** The value that leaves a column as it is. It is told from an empty value by identity. */
  public static final byte[] UNSET = new byte[0];

  public static final long NO_TIMESTAMP = Long.MIN_VALUE;
  public static final int NO_NOW = Integer.MIN_VALUE;

  public static final int FLAG_VALUES = 0x01;
  public static final int FLAG_SKIP_METADATA = 0x02;
  public static final int FLAG_PAGE_SIZE = 0x04;
  public static final int FLAG_PAGING_STATE = 0x08;
  public static final int FLAG_SERIAL_CONSISTENCY = 0x10;
  public static final int FLAG_TIMESTAMP = 0x20;
  public static final int FLAG_VALUE_NAMES = 0x40;
  public static final int FLAG_KEYSPACE = 0x80;
  public static final int FLAG_NOW = 0x100;

  /** The length that stands for {@link #UNSET}. */
  public static final int UNSET_LENGTH = -2;

  private static final byte[][] NO_VALUES = {};

  /** Values by position at a consistency level, and nothing else. */
  public static QueryOptions of(Consistency consistency, byte[] @Nullable ... values) {
    return new QueryOptions(
        consistency,
        Consistency.SERIAL,
        values,
        List.of(),
        false,
        0,
        null,
        NO_TIMESTAMP,
        null,
        NO_NOW);
  }

  static QueryOptions read(WireReader in, ProtocolVersion version) {
    Consistency consistency = in.readConsistency();
    int flags = version == ProtocolVersion.V5 ? in.readInt() : in.readByte() & ~FLAG_KEYSPACE;
    List<String> names = has(flags, FLAG_VALUE_NAMES) ? new ArrayList<>() : null;
    byte[] @Nullable [] values = has(flags, FLAG_VALUES) ? readValues(in, names) : NO_VALUES;
    int pageSize = has(flags, FLAG_PAGE_SIZE) ? Math.max(0, in.readInt()) : 0;
    byte[] pagingState = has(flags, FLAG_PAGING_STATE) ? in.readBytes() : null;
    return new QueryOptions(
        consistency,
        has(flags, FLAG_SERIAL_CONSISTENCY) ? in.readConsistency() : Consistency.SERIAL,
        values,
        names == null ? List.of() : names,
        has(flags, FLAG_SKIP_METADATA),
        pageSize,
        pagingState,
        has(flags, FLAG_TIMESTAMP) ? readTimestamp(in) : NO_TIMESTAMP,
        has(flags, FLAG_KEYSPACE) ? in.readString() : null,
        has(flags, FLAG_NOW) ? in.readInt() : NO_NOW);
  }

  static byte[] @Nullable [] readValues(WireReader in, @Nullable List<String> names) {
    byte[] @Nullable [] values = new byte[in.checkCount(in.readShort(), Integer.BYTES)][];
    for (int i = 0; i < values.length; i++) {
      if (names != null) {
        names.add(in.readString());
      }
      int length = in.readInt();
      values[i] = length == -1 ? null : length == UNSET_LENGTH ? UNSET : in.readRaw(length);
    }
    return values;
  }

  private static long readTimestamp(WireReader in) {
    long timestamp = in.readLong();
    if (timestamp == NO_TIMESTAMP) {
      throw in.malformed("a timestamp must be above " + NO_TIMESTAMP);
    }
    return timestamp;
  }

  void write(WireWriter out, ProtocolVersion version) {
    int flags = flags(version);
    out.writeConsistency(consistency);
    if (version == ProtocolVersion.V5) {
      out.writeInt(flags);
    } else {
      out.writeByte(flags);
    }
    if (values.length > 0) {
      writeValues(out, values, valueNames);
    }
    if (pageSize > 0) {
      out.writeInt(pageSize);
    }
    if (pagingState != null) {
      out.writeBytes(pagingState);
    }
    if (has(flags, FLAG_SERIAL_CONSISTENCY)) {
      out.writeConsistency(serialConsistency);
    }
    if (timestamp != NO_TIMESTAMP) {
      out.writeLong(timestamp);
    }
    if (keyspace != null && has(flags, FLAG_KEYSPACE)) {
      out.writeString(keyspace);
    }
    if (has(flags, FLAG_NOW)) {
      out.writeInt(nowInSeconds);
    }
  }

  private int flags(ProtocolVersion version) {
    boolean v5 = version == ProtocolVersion.V5;
    return (values.length > 0 ? FLAG_VALUES : 0)
        | (skipMetadata ? FLAG_SKIP_METADATA : 0)
        | (pageSize > 0 ? FLAG_PAGE_SIZE : 0)
        | (pagingState != null ? FLAG_PAGING_STATE : 0)
        | (serialConsistency != Consistency.SERIAL ? FLAG_SERIAL_CONSISTENCY : 0)
        | (timestamp != NO_TIMESTAMP ? FLAG_TIMESTAMP : 0)
        | (valueNames.isEmpty() ? 0 : FLAG_VALUE_NAMES)
        | (v5 && keyspace != null ? FLAG_KEYSPACE : 0)
        | (v5 && nowInSeconds != NO_NOW ? FLAG_NOW : 0);
  }

  static void writeValues(WireWriter out, byte[] @Nullable [] values, List<String> names) {
    out.writeCount(values.length);
    for (int i = 0; i < values.length; i++) {
      if (!names.isEmpty()) {
        out.writeString(names.get(i));
      }
      if (values[i] == UNSET) {
        out.writeInt(UNSET_LENGTH);
      } else {
        out.writeBytes(values[i]);
      }
    }
  }

  private static boolean has(int flags, int flag) {
    return (flags & flag) != 0;
  }
}
