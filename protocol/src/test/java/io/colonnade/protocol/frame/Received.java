package io.colonnade.protocol.frame;

import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.error.CqlException;
import java.util.LinkedHashMap;
import java.util.Map;

/** Keeps what a reader delivers, by stream, and counts what it reserves. */
final class Received implements FrameListener, ByteBudget {
  final Map<Integer, byte[]> bodies = new LinkedHashMap<>();
  final Map<Integer, CqlException> discarded = new LinkedHashMap<>();
  long limit = Long.MAX_VALUE;
  long reserved;

  @Override
  public void onFrame(ProtocolVersion version, int flags, int stream, int opcode, byte[] body) {
    bodies.put(stream, body);
    release(body.length);
  }

  @Override
  public void onDiscarded(ProtocolVersion version, int stream, CqlException reason) {
    discarded.put(stream, reason);
  }

  @Override
  public boolean tryReserve(int bytes) {
    boolean fits = reserved + bytes <= limit;
    reserved += fits ? bytes : 0;
    return fits;
  }

  @Override
  public void release(int bytes) {
    reserved -= bytes;
  }
}
