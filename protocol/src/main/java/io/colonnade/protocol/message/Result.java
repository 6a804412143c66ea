package io.colonnade.protocol.message;

import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.bytes.WireReader;
import io.colonnade.protocol.bytes.WireWriter;

/** The RESULT response: what a statement that succeeded gives back. */
public sealed interface Result extends Response
    permits Rows, Prepared, Result.Done, Result.SetKeyspace, Result.SchemaChanged {
  int KIND_VOID = 1;
  int KIND_ROWS = 2;
  int KIND_SET_KEYSPACE = 3;
  int KIND_PREPARED = 4;
  int KIND_SCHEMA_CHANGE = 5;

  @Override
  default int opcode() {
    return Opcode.RESULT;
  }

  static Result read(WireReader in, ProtocolVersion version) {
    int kind = in.readInt();
    return switch (kind) {
      case KIND_VOID -> Done.INSTANCE;
      case KIND_ROWS -> Rows.read(in);
      case KIND_SET_KEYSPACE -> new SetKeyspace(in.readString());
      case KIND_PREPARED -> Prepared.read(in, version);
      case KIND_SCHEMA_CHANGE -> new SchemaChanged(SchemaChange.read(in));
      default -> throw in.malformed("no kind of result has the code " + kind);
    };
  }

  /** The result with nothing in it. */
  record Done() implements Result {
    public static final Done INSTANCE = new Done();

    @Override
    public void write(WireWriter out, ProtocolVersion version) {
      out.writeInt(KIND_VOID);
    }
  }

  /** The result of USE. */
  record SetKeyspace(String keyspace) implements Result {
    @Override
    public void write(WireWriter out, ProtocolVersion version) {
      out.writeInt(KIND_SET_KEYSPACE).writeString(keyspace);
    }
  }

  /** The result of a statement that changed the schema. */
  record SchemaChanged(SchemaChange change) implements Result {
    @Override
    public void write(WireWriter out, ProtocolVersion version) {
      change.write(out.writeInt(KIND_SCHEMA_CHANGE));
    }
  }
}
