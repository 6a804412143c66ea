package io.colonnade.node.sim;

import io.colonnade.protocol.bytes.WireReader;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorCode;
import io.colonnade.protocol.message.Result;
import io.colonnade.protocol.message.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** What a client was told. With neither a result nor an error, its node died first. */
record Outcome(Result result, CqlException error) {
  static final Outcome LOST = new Outcome(null, null);

  private static final Set<ErrorCode> PROMISE_NO_EFFECT =
      Set.of(ErrorCode.UNAVAILABLE, ErrorCode.OVERLOADED, ErrorCode.INVALID);

  boolean succeeded() {
    return result != null;
  }

  /** Whether the node promised that the request had no effect, and never will. */
  boolean refused() {
    return error != null && PROMISE_NO_EFFECT.contains(error.code());
  }

  /** Rows whose columns are all {@code bigint} or {@code counter}. */
  List<List<Long>> numbers() {
    return ((Rows) result)
        .toList().stream().map(row -> Arrays.stream(row).map(Outcome::number).toList()).toList();
  }

  /** The first cell of a conditional write's result. */
  boolean applied() {
    return ((Rows) result).toList().get(0)[0][0] != 0;
  }

  /** The last cell of the only row, unless there is none or it is {@code [applied]}. */
  Long lastNumber() {
    List<byte[][]> rows = ((Rows) result).toList();
    byte[] cell = rows.isEmpty() ? null : rows.get(0)[rows.get(0).length - 1];
    return cell == null || cell.length == 1 ? null : number(cell);
  }

  private static Long number(byte[] cell) {
    return cell == null ? null : new WireReader(cell).readLong();
  }

  @Override
  public String toString() {
    return succeeded()
        ? "done"
        : error == null ? "no answer" : error.code() + " " + error.getMessage();
  }
}
