package io.colonnade.node.internal.messaging;

import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.env.Network.Connection;

/**
 * Gathers the messages that one turn of a loop has for one connection into one packet. A message is
 * its {@link MessageKind}, the length of the rest as an int, and the rest.
 */
final class Outbox {
  /** Sent by ordinal. */
  enum MessageKind {
    /** An id (0 if no answer is wanted), the verb, the epoch it was planned on, and the body. */
    REQUEST,
    /** The request's id, the answering node's epoch, and the body. */
    REPLY,
    /** The request's id, the answering node's epoch, the kind of failure, and its detail. */
    FAILURE,
    /** The answer to an unwelcome hello: whether the caller was expelled, and the reason. */
    REFUSAL;

    static final MessageKind[] ALL = values();
  }

  private static final int INITIAL_BYTES = 1 << 10;
  private static final int PACKET_BYTES = 64 << 10;
  private static final int RETAINED_BYTES = 1 << 20;
  private static final int MAX_BYTES_BEFORE_OPEN = 32 << 20;

  private final Loop loop;
  private final Connection connection;
  private final Runnable flushTask = this::endOfTurn;
  private BinaryWriter packet = new BinaryWriter(INITIAL_BYTES);
  private int completeBytes;
  private int lengthPosition;
  private boolean open;
  private boolean flushScheduled;

  Outbox(Loop loop, Connection connection) {
    this.loop = loop;
    this.connection = connection;
  }

  /** Starts a message, and forgets any whose encoding threw before {@link #end}. */
  BinaryWriter begin(MessageKind type) {
    packet.truncate(completeBytes);
    lengthPosition = packet.writeEnum(type).size();
    return packet.writeInt(0);
  }

  void end() {
    completeBytes = packet.size();
    packet.setInt(lengthPosition, completeBytes - lengthPosition - Integer.BYTES);
    if (completeBytes >= PACKET_BYTES) {
      flush();
    } else if (!flushScheduled) {
      flushScheduled = true;
      loop.execute(flushTask);
    }
  }

  boolean isCongested() {
    return open ? connection.isCongested() : completeBytes > MAX_BYTES_BEFORE_OPEN;
  }

  void open() {
    open = true;
    flush();
  }

  void close() {
    open = false;
    connection.close();
  }

  private void endOfTurn() {
    flushScheduled = false;
    flush();
  }

  void flush() {
    if (open && completeBytes > 0) {
      int length = completeBytes;
      byte[] bytes = packet.array();
      completeBytes = 0;
      if (bytes.length > RETAINED_BYTES) {
        packet = new BinaryWriter(INITIAL_BYTES);
      }
      connection.send(bytes, length);
    }
  }
}
