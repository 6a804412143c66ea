package io.colonnade.protocol.message;

import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.bytes.WireReader;
import io.colonnade.protocol.bytes.WireWriter;
import org.jspecify.annotations.Nullable;

/**
 * The result of PREPARE.
 *
 * @param resultMetadataId null if it was read in version 4
 * @param partitionKeyIndexes the variable that gives each partition key column, or empty unless
 *     variables give them all
 * @param resultColumns {@link Columns#NONE} if they are not known before the statement runs
 */
public record Prepared(
    byte[] id,
    byte @Nullable [] resultMetadataId,
    Columns variables,
    int[] partitionKeyIndexes,
    Columns resultColumns)
    implements Result {

  public Prepared(byte[] id, Columns variables, int[] partitionKeyIndexes, Columns resultColumns) {
    this(id, resultColumns.id(), variables, partitionKeyIndexes, resultColumns);
  }

  static Prepared read(WireReader in, ProtocolVersion version) {
    byte[] id = in.readShortBytes();
    byte[] resultMetadataId = version == ProtocolVersion.V5 ? in.readShortBytes() : null;
    int flags = in.readInt();
    int variableCount = in.readInt();
    int[] keyIndexes = new int[in.checkCount(in.readInt(), Short.BYTES)];
    for (int i = 0; i < keyIndexes.length; i++) {
      keyIndexes[i] = in.readShort();
      if (keyIndexes[i] >= variableCount) {
        throw in.malformed("a partition key index is past the last variable");
      }
    }
    Columns variables = Columns.read(in, flags, variableCount);
    int resultFlags = in.readInt();
    int columnCount = in.readInt();
    boolean described = (resultFlags & Rows.FLAG_NO_METADATA) == 0;
    Columns columns = described ? Columns.read(in, resultFlags, columnCount) : Columns.NONE;
    return new Prepared(id, resultMetadataId, variables, keyIndexes, columns);
  }

  @Override
  public void write(WireWriter out, ProtocolVersion version) {
    out.writeInt(KIND_PREPARED).writeShortBytes(id);
    if (version == ProtocolVersion.V5) {
      out.writeShortBytes(resultMetadataId == null ? resultColumns.id() : resultMetadataId);
    }
    out.writeInt(variables.flags()).writeInt(variables.size()).writeInt(partitionKeyIndexes.length);
    for (int index : partitionKeyIndexes) {
      out.writeShort(index);
    }
    out.writeRaw(variables.encoded(version));
    out.writeInt(resultColumns.size() == 0 ? Rows.FLAG_NO_METADATA : resultColumns.flags());
    out.writeInt(resultColumns.size()).writeRaw(resultColumns.encoded(version));
  }
}
