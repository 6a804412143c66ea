package io.colonnade.protocol.message;

import static io.colonnade.protocol.ProtocolVersion.V4;
import static io.colonnade.protocol.ProtocolVersion.V5;

import io.colonnade.protocol.Consistency;
import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.bytes.WireReader;
import io.colonnade.protocol.bytes.WireWriter;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorCode;
import io.colonnade.protocol.error.ErrorDetail;
import io.colonnade.protocol.error.ErrorDetail.AlreadyExists;
import io.colonnade.protocol.error.ErrorDetail.CasWriteUnknown;
import io.colonnade.protocol.error.ErrorDetail.FunctionFailure;
import io.colonnade.protocol.error.ErrorDetail.ReadFailure;
import io.colonnade.protocol.error.ErrorDetail.ReadTimeout;
import io.colonnade.protocol.error.ErrorDetail.ReplicaFailure;
import io.colonnade.protocol.error.ErrorDetail.Unavailable;
import io.colonnade.protocol.error.ErrorDetail.Unprepared;
import io.colonnade.protocol.error.ErrorDetail.WriteFailure;
import io.colonnade.protocol.error.ErrorDetail.WriteTimeout;
import io.colonnade.protocol.error.WriteType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The body of an ERROR response. */
public final class ErrorBody {
  /** Messages may quote a client's input, and a [string] holds only 65,535 bytes. */
  private static final int MAX_MESSAGE_CHARS = 4096;

  private ErrorBody() {}

  public static CqlException read(WireReader in, ProtocolVersion version) {
    ErrorCode code = ErrorCode.of(in.readInt());
    String message = in.readString();
    ErrorDetail detail = readDetail(in, code, version);
    return detail == null ? new CqlException(code, message) : new CqlException(detail, message);
  }

  private static @Nullable ErrorDetail readDetail(
      WireReader in, ErrorCode code, ProtocolVersion version) {
    return switch (code) {
      case UNAVAILABLE -> new Unavailable(in.readConsistency(), in.readInt(), in.readInt());
      case READ_TIMEOUT ->
          new ReadTimeout(in.readConsistency(), in.readInt(), in.readInt(), in.readByte() != 0);
      // Cassandra leaves the contention count off some CAS timeouts that should have one.
      case WRITE_TIMEOUT ->
          new WriteTimeout(
              in.readConsistency(),
              in.readInt(),
              in.readInt(),
              in.readName(WriteType.class),
              in.remaining() >= Short.BYTES ? in.readShort() : 0);
      case READ_FAILURE, WRITE_FAILURE -> readFailure(in, code, version);
      case CAS_WRITE_UNKNOWN ->
          new CasWriteUnknown(in.readConsistency(), in.readInt(), in.readInt());
      case FUNCTION_FAILURE ->
          new FunctionFailure(in.readString(), in.readString(), in.readStringList());
      case ALREADY_EXISTS -> new AlreadyExists(in.readString(), in.readString());
      case UNPREPARED -> new Unprepared(in.readShortBytes());
      default -> null;
    };
  }

  private static ErrorDetail readFailure(WireReader in, ErrorCode code, ProtocolVersion version) {
    Consistency level = in.readConsistency();
    int received = in.readInt();
    int required = in.readInt();
    int failures = in.readInt();
    List<ReplicaFailure> reasons = new ArrayList<>();
    for (int i = 0; version == V5 && i < failures; i++) {
      reasons.add(new ReplicaFailure(in.readAddress(), in.readShort()));
    }
    return code == ErrorCode.READ_FAILURE
        ? new ReadFailure(level, received, required, failures, reasons, in.readByte() != 0)
        : new WriteFailure(
            level, received, required, failures, reasons, in.readName(WriteType.class));
  }

  public static void write(WireWriter out, CqlException error, ProtocolVersion version) {
    ErrorDetail detail = error.detail();
    if (version == V4 && detail instanceof CasWriteUnknown e) {
      detail = new WriteTimeout(e.consistency(), e.received(), e.required(), WriteType.CAS, 0);
    }
    out.writeInt((detail == null ? error.code() : detail.code()).code());
    out.writeString(shorten(error.getMessage()));
    if (detail != null) {
      writeDetail(out, detail, version);
    }
  }

  private static void writeDetail(WireWriter out, ErrorDetail detail, ProtocolVersion version) {
    if (detail instanceof Unavailable e) {
      writeCounts(out, e.consistency(), e.required(), e.alive());
    } else if (detail instanceof ReadTimeout e) {
      writeCounts(out, e.consistency(), e.received(), e.required());
      out.writeByte(e.dataPresent() ? 1 : 0);
    } else if (detail instanceof WriteTimeout e) {
      writeCounts(out, e.consistency(), e.received(), e.required());
      out.writeString(e.writeType().name());
      if (version == V5 && e.writeType() == WriteType.CAS) {
        out.writeShort(Math.min(e.contentions(), Short.MAX_VALUE));
      }
    } else if (detail instanceof ReadFailure e) {
      writeCounts(out, e.consistency(), e.received(), e.required());
      writeReasons(out, e.failures(), e.reasons(), version);
      out.writeByte(e.dataPresent() ? 1 : 0);
    } else if (detail instanceof WriteFailure e) {
      writeCounts(out, e.consistency(), e.received(), e.required());
      writeReasons(out, e.failures(), e.reasons(), version);
      out.writeString(e.writeType().name());
    } else if (detail instanceof CasWriteUnknown e) {
      writeCounts(out, e.consistency(), e.received(), e.required());
    } else if (detail instanceof FunctionFailure e) {
      out.writeString(e.keyspace()).writeString(e.function()).writeStringList(e.argumentTypes());
    } else if (detail instanceof AlreadyExists e) {
      out.writeString(e.keyspace()).writeString(e.table());
    } else if (detail instanceof Unprepared e) {
      out.writeShortBytes(e.id());
    }
  }

  private static void writeCounts(WireWriter out, Consistency level, int first, int second) {
    out.writeConsistency(level).writeInt(first).writeInt(second);
  }

  private static void writeReasons(
      WireWriter out, int failures, List<ReplicaFailure> reasons, ProtocolVersion version) {
    if (version == V4) {
      out.writeInt(failures);
      return;
    }
    out.writeInt(reasons.size());
    reasons.forEach(reason -> out.writeAddress(reason.replica()).writeShort(reason.reasonCode()));
  }

  static String shorten(String message) {
    return message.length() <= MAX_MESSAGE_CHARS
        ? message
        : message.substring(0, MAX_MESSAGE_CHARS) + "...";
  }
}
