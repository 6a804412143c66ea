package io.colonnade.protocol.message;

import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.bytes.WireReader;
import io.colonnade.protocol.bytes.WireWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** News that a server sends, unasked, to the connections that registered for its type. */
public sealed interface Event extends Response {
  /** What a client can register for. The names are those on the wire. */
  enum Type {
    TOPOLOGY_CHANGE,
    STATUS_CHANGE,
    SCHEMA_CHANGE
  }

  /** What can happen to a node. The names are those on the wire. */
  enum NodeChange {
    NEW_NODE,
    REMOVED_NODE,
    MOVED_NODE,
    UP,
    DOWN
  }

  Type type();

  @Override
  default int opcode() {
    return Opcode.EVENT;
  }

  static Event read(WireReader in) {
    if (in.readName(Type.class) == Type.SCHEMA_CHANGE) {
      return new SchemaChanged(SchemaChange.read(in));
    }
    NodeChange change = in.readName(NodeChange.class);
    InetAddress address = in.readAddress();
    int port = in.readInt();
    if (port < 0 || port > 0xFFFF) {
      throw in.malformed(port + " is not a port");
    }
    return new NodeChanged(change, new InetSocketAddress(address, port));
  }

  /** A change of topology or status, with the address at which the node serves clients. */
  record NodeChanged(NodeChange change, InetSocketAddress address) implements Event {
    @Override
    public Type type() {
      boolean status = change == NodeChange.UP || change == NodeChange.DOWN;
      return status ? Type.STATUS_CHANGE : Type.TOPOLOGY_CHANGE;
    }

    @Override
    public void write(WireWriter out, ProtocolVersion version) {
      out.writeString(type().name()).writeString(change.name());
      out.writeAddress(address.getAddress()).writeInt(address.getPort());
    }
  }

  /** A change of schema, through whichever node it was made. */
  record SchemaChanged(SchemaChange change) implements Event {
    @Override
    public Type type() {
      return Type.SCHEMA_CHANGE;
    }

    @Override
    public void write(WireWriter out, ProtocolVersion version) {
      change.write(out.writeString(type().name()));
    }
  }
}
