package io.colonnade.node.internal.cql.system;

import io.colonnade.node.internal.env.Addresses;
import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * What the coordinator saw of one traced request.
 *
 * @param role who sent it; empty without authentication
 * @param events in order; the last one ends the request
 */
record Trace(
    UUID id,
    String role,
    InetSocketAddress client,
    String request,
    Map<String, String> parameters,
    long startedAtMillis,
    List<Event> events) {

  /** One step, with its time since the request began. */
  record Event(UUID id, String activity, int elapsedMicros, String thread) {
    void writeTo(BinaryWriter out) {
      out.writeUuid(id).writeString(activity).writeInt(elapsedMicros).writeString(thread);
    }

    static Event readFrom(BinaryReader in) {
      return new Event(in.readUuid(), in.readString(), in.readInt(), in.readString());
    }
  }

  int durationMicros() {
    return events.get(events.size() - 1).elapsedMicros();
  }

  void writeTo(BinaryWriter out) {
    Addresses.write(client, out.writeUuid(id).writeString(role));
    out.writeString(request)
        .writeMap(
            parameters, (name, to) -> to.writeString(name), (value, to) -> to.writeString(value));
    out.writeLong(startedAtMillis).writeList(events, Event::writeTo);
  }

  static Trace readFrom(BinaryReader in) {
    return new Trace(
        in.readUuid(),
        in.readString(),
        Addresses.read(in),
        in.readString(),
        in.readMap(BinaryReader::readString, BinaryReader::readString),
        in.readLong(),
        in.readList(Event::readFrom));
  }
}
