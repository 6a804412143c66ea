package io.colonnade.protocol.message;

import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.bytes.WireReader;
import io.colonnade.protocol.bytes.WireWriter;
import io.colonnade.protocol.types.TypeOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a result, or the variables of a statement. Immutable. Make it once for a
 * statement, since it keeps its encoded form and its id.
 */
public final class Columns {
  public static final Columns NONE = new Columns(List.of());

  static final int FLAG_ONE_TABLE = 0x01;

  private final List<ColumnSpec> specs;
  private final boolean oneTable;
  private final AtomicReferenceArray<byte[]> encodedByVersion =
      new AtomicReferenceArray<>(ProtocolVersion.values().length);
  private volatile byte @Nullable [] id;

  public Columns(List<ColumnSpec> specs) {
    this.specs = List.copyOf(specs);
    boolean same = !specs.isEmpty();
    for (ColumnSpec spec : specs) {
      same &= spec.keyspace().equals(specs.get(0).keyspace());
      same &= spec.table().equals(specs.get(0).table());
    }
    this.oneTable = same;
  }

  public List<ColumnSpec> specs() {
    return specs;
  }

  public int size() {
    return specs.size();
  }

  /** The result metadata id: a digest that is the same on every node for the same columns. */
  public byte[] id() {
    byte[] known = id;
    if (known == null) {
      UUID digest = UUID.nameUUIDFromBytes(encoded(ProtocolVersion.V5));
      known = new WireWriter(16).writeUuid(digest).array();
      id = known;
    }
    return known;
  }

  static Columns read(WireReader in, int flags, int count) {
    boolean oneTable = (flags & FLAG_ONE_TABLE) != 0;
    String keyspace = oneTable ? in.readString() : "";
    String table = oneTable ? in.readString() : "";
    List<ColumnSpec> specs = new ArrayList<>();
    for (int left = in.checkCount(count, 4); left > 0; left--) {
      specs.add(
          new ColumnSpec(
              oneTable ? keyspace : in.readString(),
              oneTable ? table : in.readString(),
              in.readString(),
              TypeOptions.read(in)));
    }
    return new Columns(specs);
  }

  int flags() {
    return oneTable ? FLAG_ONE_TABLE : 0;
  }

  byte[] encoded(ProtocolVersion version) {
    byte[] encoded = encodedByVersion.get(version.ordinal());
    if (encoded == null) {
      WireWriter out = new WireWriter();
      for (ColumnSpec spec : specs) {
        if (!oneTable || out.size() == 0) {
          out.writeString(spec.keyspace()).writeString(spec.table());
        }
        TypeOptions.write(out.writeString(spec.name()), spec.type(), version);
      }
      encoded = out.toByteArray();
      encodedByVersion.set(version.ordinal(), encoded);
    }
    return encoded;
  }
}
