package io.colonnade.protocol.error;

import io.colonnade.protocol.Consistency;
import java.net.InetAddress;
import java.util.List;

/** What an ERROR response carries after its code and message, for the kinds that carry more. */
public sealed interface ErrorDetail {
  /** The kind of error that has this body. */
  ErrorCode code();

  /** Too few replicas were alive, so nothing was tried. */
  record Unavailable(Consistency consistency, int required, int alive) implements ErrorDetail {
    @Override
    public ErrorCode code() {
      return ErrorCode.UNAVAILABLE;
    }
  }

  /** Too few replicas acknowledged in time. Only a v5 CAS write has {@code contentions}. */
  record WriteTimeout(
      Consistency consistency, int received, int required, WriteType writeType, int contentions)
      implements ErrorDetail {
    @Override
    public ErrorCode code() {
      return ErrorCode.WRITE_TIMEOUT;
    }
  }

  /** Too few replicas answered in time. */
  record ReadTimeout(Consistency consistency, int received, int required, boolean dataPresent)
      implements ErrorDetail {
    @Override
    public ErrorCode code() {
      return ErrorCode.READ_TIMEOUT;
    }
  }

  /** Replicas refused a read. Version 4 carries only the count, and no {@code reasons}. */
  record ReadFailure(
      Consistency consistency,
      int received,
      int required,
      int failures,
      List<ReplicaFailure> reasons,
      boolean dataPresent)
      implements ErrorDetail {
    @Override
    public ErrorCode code() {
      return ErrorCode.READ_FAILURE;
    }
  }

  /** Replicas refused a write. Version 4 carries only the count, and no {@code reasons}. */
  record WriteFailure(
      Consistency consistency,
      int received,
      int required,
      int failures,
      List<ReplicaFailure> reasons,
      WriteType writeType)
      implements ErrorDetail {
    @Override
    public ErrorCode code() {
      return ErrorCode.WRITE_FAILURE;
    }
  }

  /** A conditional write may yet be completed by another. Version 4 sees a CAS write timeout. */
  record CasWriteUnknown(Consistency consistency, int received, int required)
      implements ErrorDetail {
    @Override
    public ErrorCode code() {
      return ErrorCode.CAS_WRITE_UNKNOWN;
    }
  }

  /** A function threw while it ran. */
  record FunctionFailure(String keyspace, String function, List<String> argumentTypes)
      implements ErrorDetail {
    @Override
    public ErrorCode code() {
      return ErrorCode.FUNCTION_FAILURE;
    }
  }

  /** A keyspace ({@code table} is empty) or a table is already there. */
  record AlreadyExists(String keyspace, String table) implements ErrorDetail {
    @Override
    public ErrorCode code() {
      return ErrorCode.ALREADY_EXISTS;
    }
  }

  /** The server does not know the prepared statement with this id. */
  record Unprepared(byte[] id) implements ErrorDetail {
    @Override
    public ErrorCode code() {
      return ErrorCode.UNPREPARED;
    }
  }

  /** One replica's reason for failing, where 0 means unknown. */
  record ReplicaFailure(InetAddress replica, int reasonCode) {}
}
