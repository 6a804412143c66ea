package io.colonnade.protocol.frame;

import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.error.CqlException;

/** Receives what a {@link FrameReader} finds, on the thread that feeds it. */
public interface FrameListener {
  /**
   * A whole frame arrived.
   *
   * @param body uncompressed, and the listener's to keep. Its length stays reserved in the reader's
   *     budget until the listener releases it.
   */
  void onFrame(ProtocolVersion version, int flags, int stream, int opcode, byte[] body);

  /**
   * A frame is being thrown away, because it is too long, there is no memory for it, or it does not
   * decompress. The frames after it are not affected.
   */
  void onDiscarded(ProtocolVersion version, int stream, CqlException reason);
}
