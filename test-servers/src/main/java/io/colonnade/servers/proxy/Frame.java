package io.colonnade.servers.proxy;

import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.bytes.WireReader;
import io.colonnade.protocol.bytes.WireWriter;
import io.colonnade.protocol.message.Response;
import io.colonnade.protocol.message.ResponseExtras;

/** One frame, without its compression and segments. */
public record Frame(ProtocolVersion version, int flags, int stream, int opcode, byte[] body) {
  /** A frame on the same stream that carries this response. */
  public Frame with(Response response) {
    WireWriter out = new WireWriter();
    response.write(out, version);
    return with(response.opcode(), out.toByteArray());
  }

  /** A frame on the same stream that carries these bytes, sound or not. */
  public Frame with(int newOpcode, byte[] newBody) {
    return new Frame(version, 0, stream, newOpcode, newBody);
  }

  /** Decodes a frame that a node sent. */
  public Response response() {
    WireReader in = new WireReader(body);
    ResponseExtras.read(in, flags);
    return Response.read(in, version, opcode);
  }
}
