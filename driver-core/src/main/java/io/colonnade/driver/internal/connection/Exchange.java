package io.colonnade.driver.internal.connection;

import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.bytes.WireWriter;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.message.Response;
import io.colonnade.protocol.message.ResponseExtras;

/**
 * A frame to send, and the receiver of its answer. Every method runs on the connection's loop and
 * must not throw. Unless it is abandoned before it is written, exactly one {@code on} method is
 * called.
 */
public interface Exchange {
  int opcode();

  /** The flags of the frame's header. */
  int flags();

  /** Writes the body, as the frame takes a stream id. It may run on a caller's thread. */
  void write(WireWriter out, ProtocolVersion version);

  /** Whether nobody wants the answer any more. */
  boolean isAbandoned();

  /** The loop has learnt that this exchange went out by {@link Connection#sendFromCaller}. */
  default void whenSentFromCaller() {}

  void onResponse(Connection connection, ResponseExtras extras, Response response);

  /** The answer came, but could not be decoded. */
  void onUnreadable(CqlException cause);

  /**
   * The node has stopped answering even heartbeats. The exchange stays, and may yet be answered.
   */
  default void whenStalled() {}

  /** The connection ended, or stopped taking requests before this one was written. */
  void onLost(boolean written, Throwable cause);
}
