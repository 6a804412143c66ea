package io.colonnade.driver.internal.request;

import io.colonnade.driver.internal.cql.Traits;
import io.colonnade.driver.internal.result.Layout;
import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.bytes.WireWriter;
import io.colonnade.protocol.message.Columns;
import io.colonnade.protocol.message.Rows;
import org.jspecify.annotations.Nullable;

/**
 * What a request sends. The caller's thread makes it, and from then on only the request's loop
 * touches it.
 */
public abstract sealed class Payload permits Bound, BatchPayload, PreparePayload {
  abstract Traits.Kind kind();

  abstract int opcode();

  abstract void write(WireWriter out, ProtocolVersion version, Parameters parameters);

  /** At least the size of the statements and values known so far. */
  abstract long size();

  abstract boolean isIdempotent();

  /** Its text for listeners and logs, with no literal. */
  abstract String describe();

  /** Takes its bound values out of a server's text. */
  void hideValues(Redaction text) {}

  boolean isConditional() {
    return false;
  }

  /** The statement that decides where it goes, and whose table it is said to touch. */
  @Nullable Bound leader() {
    return null;
  }

  /**
   * Whether all of it goes to one partition, so that a refusal cannot have come halfway through.
   */
  boolean isRefusedWhole() {
    return true;
  }

  /**
   * Takes up the preparations that are at hand.
   *
   * @return a statement that has yet to be prepared, or null once all are
   */
  @Nullable CqlQuery resolve() {
    return null;
  }

  /** Takes up a statement's new preparation, and binds the values that were waiting for it. */
  void adopt(CqlQuery query, Preparation preparation) {}

  /** The statement that was sent under this id. */
  @Nullable CqlQuery queryWithId(byte[] id) {
    return null;
  }

  /** How many times a node can rightly say that it does not know one of its statements. */
  int statementCount() {
    return 1;
  }

  /** The columns of rows that came in answer. */
  Layout layoutOf(Rows rows) {
    Bound leader = leader();
    Columns columns = rows.columns();
    return leader == null || columns == null ? Layout.EMPTY : leader.query().layoutOf(columns);
  }

  /** {@code keyspace.table}, or empty if it is not known. */
  final String table() {
    Bound leader = leader();
    Preparation preparation = leader == null ? null : leader.preparation();
    if (preparation == null || preparation.variables().size() == 0) {
      return "";
    }
    return preparation.keyspace() + "." + preparation.variables().specs().get(0).table();
  }
}
