package io.colonnade.node.internal.transport;

import java.time.Duration;

/**
 * What the server allows its clients.
 *
 * @param messageBytes the longest body of a request, after decompression
 * @param memoryBytes what requests in progress and unsent responses may take together
 * @param connections how many may be open at once
 * @param running how many statements of one connection run at once; the rest wait their turn
 * @param stall how long a client may take to log in, or go without progress in the middle of a
 *     frame or with responses waiting for it
 */
record Limits(int messageBytes, long memoryBytes, int connections, int running, Duration stall) {
  /** The longest body from a client that has not finished the handshake. */
  static final int HANDSHAKE_MESSAGE_BYTES = 64 << 10;

  private static final int MESSAGE_BYTES = 16 << 20;

  /** The usual limits. With little memory the longest request shrinks, so that it still fits. */
  static Limits withMemory(long memoryBytes) {
    int messageBytes = (int) Math.min(MESSAGE_BYTES, memoryBytes / 3);
    return new Limits(messageBytes, memoryBytes, 2048, 2048, Duration.ofSeconds(30));
  }

  /** What one connection may hold before the server stops reading from it. */
  long connectionBytes() {
    return memoryBytes / 4;
  }
}
