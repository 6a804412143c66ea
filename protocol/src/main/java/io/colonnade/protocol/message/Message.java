package io.colonnade.protocol.message;

import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.bytes.WireWriter;

/** The body of a frame. */
public sealed interface Message permits Request, Response {
  int opcode();

  void write(WireWriter out, ProtocolVersion version);
}
