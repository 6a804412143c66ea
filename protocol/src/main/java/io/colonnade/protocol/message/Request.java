package io.colonnade.protocol.message;

import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.bytes.WireReader;
import io.colonnade.protocol.bytes.WireWriter;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.frame.Frames;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A message from a client. */
public sealed interface Request extends Message {
  /**
   * Reads a frame's body. A custom payload is passed over.
   *
   * @throws CqlException a protocol error, if the body is malformed
   */
  static Request read(ProtocolVersion version, int flags, int opcode, byte[] body) {
    WireReader in = new WireReader(body);
    if ((flags & Frames.FLAG_CUSTOM_PAYLOAD) != 0) {
      ResponseExtras.skipCustomPayload(in);
    }
    return switch (opcode) {
      case Opcode.EXECUTE -> Execute.read(in, version);
      case Opcode.QUERY -> new Query(in.readLongString(), QueryOptions.read(in, version));
      case Opcode.BATCH -> Batch.read(in, version);
      case Opcode.PREPARE -> Prepare.read(in, version);
      case Opcode.OPTIONS -> new Options();
      case Opcode.STARTUP -> new Startup(in.readStringMap());
      case Opcode.AUTH_RESPONSE -> new AuthResponse(in.readBytes());
      case Opcode.REGISTER -> Register.read(in);
      default -> throw CqlException.protocol("No request has the opcode " + opcode);
    };
  }

  /** Asks what the server supports. It also serves as a heartbeat. */
  record Options() implements Request {
    @Override
    public int opcode() {
      return Opcode.OPTIONS;
    }

    @Override
    public void write(WireWriter out, ProtocolVersion version) {}
  }

  /** Opens the conversation. */
  record Startup(Map<String, String> options) implements Request {
    public static final String CQL_VERSION = "CQL_VERSION";
    public static final String COMPRESSION = "COMPRESSION";
    public static final String LZ4 = "lz4";

    @Override
    public int opcode() {
      return Opcode.STARTUP;
    }

    @Override
    public void write(WireWriter out, ProtocolVersion version) {
      out.writeStringMap(options);
    }
  }

  /** One step of SASL authentication. */
  record AuthResponse(byte @Nullable [] token) implements Request {
    @Override
    public int opcode() {
      return Opcode.AUTH_RESPONSE;
    }

    @Override
    public void write(WireWriter out, ProtocolVersion version) {
      out.writeBytes(token);
    }
  }

  /** Asks for events on this connection. */
  record Register(Set<Event.Type> types) implements Request {
    private static Register read(WireReader in) {
      Set<Event.Type> types = EnumSet.noneOf(Event.Type.class);
      for (int left = in.readShort(); left > 0; left--) {
        types.add(in.readName(Event.Type.class));
      }
      return new Register(types);
    }

    @Override
    public int opcode() {
      return Opcode.REGISTER;
    }

    @Override
    public void write(WireWriter out, ProtocolVersion version) {
      out.writeStringList(types.stream().sorted().map(Event.Type::name).toList());
    }
  }

  /** Runs a statement from its text. */
  record Query(String cql, QueryOptions options) implements Request {
    @Override
    public int opcode() {
      return Opcode.QUERY;
    }

    @Override
    public void write(WireWriter out, ProtocolVersion version) {
      options.write(out.writeLongString(cql), version);
    }
  }

  /** Prepares a statement. Only version 5 carries the keyspace. */
  record Prepare(String cql, @Nullable String keyspace) implements Request {
    private static final int FLAG_KEYSPACE = 0x01;

    private static Prepare read(WireReader in, ProtocolVersion version) {
      String cql = in.readLongString();
      int flags = version == ProtocolVersion.V5 ? in.readInt() : 0;
      return new Prepare(cql, (flags & FLAG_KEYSPACE) != 0 ? in.readString() : null);
    }

    @Override
    public int opcode() {
      return Opcode.PREPARE;
    }

    @Override
    public void write(WireWriter out, ProtocolVersion version) {
      out.writeLongString(cql);
      if (version == ProtocolVersion.V5) {
        out.writeInt(keyspace == null ? 0 : FLAG_KEYSPACE);
        if (keyspace != null) {
          out.writeString(keyspace);
        }
      }
    }
  }

  /**
   * Runs a prepared statement.
   *
   * @param resultMetadataId names the result columns that the client knows; null in version 4
   */
  record Execute(byte[] id, byte @Nullable [] resultMetadataId, QueryOptions options)
      implements Request {
    private static Execute read(WireReader in, ProtocolVersion version) {
      return new Execute(
          in.readShortBytes(),
          version == ProtocolVersion.V5 ? in.readShortBytes() : null,
          QueryOptions.read(in, version));
    }

    @Override
    public int opcode() {
      return Opcode.EXECUTE;
    }

    @Override
    public void write(WireWriter out, ProtocolVersion version) {
      out.writeShortBytes(id);
      if (version == ProtocolVersion.V5) {
        out.writeShortBytes(resultMetadataId == null ? new byte[0] : resultMetadataId);
      }
      options.write(out, version);
    }
  }

  /**
   * Runs several modifications as one. Each entry has its own values, and the options have none.
   */
  record Batch(Type type, List<Entry> entries, QueryOptions options) implements Request {
    /** The kinds of batch, in the order of their codes. */
    public enum Type {
      LOGGED,
      UNLOGGED,
      COUNTER
    }

    /** One statement, given either as text or as a prepared id. */
    public record Entry(@Nullable String cql, byte @Nullable [] id, byte[] @Nullable [] values) {}

    private static Batch read(WireReader in, ProtocolVersion version) {
      int type = in.readByte();
      if (type >= Type.values().length) {
        throw in.malformed("no kind of batch has the code " + type);
      }
      List<Entry> entries = new ArrayList<>();
      for (int left = in.readShort(); left > 0; left--) {
        int kind = in.readByte();
        if (kind > 1) {
          throw in.malformed("a batch entry is of kind 0 (text) or 1 (prepared), not " + kind);
        }
        String cql = kind == 0 ? in.readLongString() : null;
        byte[] id = kind == 1 ? in.readShortBytes() : null;
        entries.add(new Entry(cql, id, QueryOptions.readValues(in, null)));
      }
      return new Batch(Type.values()[type], entries, QueryOptions.read(in, version));
    }

    @Override
    public int opcode() {
      return Opcode.BATCH;
    }

    @Override
    public void write(WireWriter out, ProtocolVersion version) {
      out.writeByte(type.ordinal()).writeCount(entries.size());
      for (Entry entry : entries) {
        if (entry.cql != null) {
          out.writeByte(0).writeLongString(entry.cql);
        } else if (entry.id != null) {
          out.writeByte(1).writeShortBytes(entry.id);
        }
        QueryOptions.writeValues(out, entry.values, List.of());
      }
      options.write(out, version);
    }
  }
}
