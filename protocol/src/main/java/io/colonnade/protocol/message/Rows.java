package io.colonnade.protocol.message;

import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.bytes.WireReader;
import io.colonnade.protocol.bytes.WireWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A page of rows, which stay in their wire form: row after row, each cell an int length (-1 for
 * null) and its bytes, from {@code offset} in {@code cells} for {@code length} bytes.
 *
 * @param columns null if they are left out because the client knows them
 * @param newMetadataId in version 5, tells the client to remember these columns under this id
 * @param pagingState null on the last page
 */
public record Rows(
    @Nullable Columns columns,
    int columnCount,
    byte @Nullable [] newMetadataId,
    byte @Nullable [] pagingState,
    int rowCount,
    byte[] cells,
    int offset,
    int length)
    implements Result {

  static final int FLAG_NO_METADATA = 0x04;
  private static final int FLAG_MORE_PAGES = 0x02;
  private static final int FLAG_METADATA_CHANGED = 0x08;

  /** These rows for a client that knows their columns. */
  public Rows withoutMetadata() {
    return new Rows(null, columnCount, null, pagingState, rowCount, cells, offset, length);
  }

  /** These rows for a version 5 client whose idea of their columns is out of date. */
  public Rows withNewMetadataId() {
    byte[] id = columns == null ? null : columns.id();
    return new Rows(columns, columnCount, id, pagingState, rowCount, cells, offset, length);
  }

  /** Copies out every cell, for callers that need no speed. */
  public List<byte[] @Nullable []> toList() {
    WireReader in = new WireReader(cells, offset, length);
    List<byte[] @Nullable []> rows = new ArrayList<>();
    for (int i = 0; i < rowCount; i++) {
      byte[] @Nullable [] row = new byte[columnCount][];
      for (int column = 0; column < columnCount; column++) {
        row[column] = in.readBytes();
      }
      rows.add(row);
    }
    return rows;
  }

  /** Reads up to the first cell, and checks that the counts could fit in the bytes that follow. */
  static Rows read(WireReader in) {
    int flags = in.readInt();
    int columnCount = in.readInt();
    if (columnCount < 0 || columnCount > Integer.MAX_VALUE / Integer.BYTES) {
      throw in.malformed("rows cannot have " + columnCount + " columns");
    }
    byte[] pagingState = (flags & FLAG_MORE_PAGES) != 0 ? in.readBytes() : null;
    byte[] newId = (flags & FLAG_METADATA_CHANGED) != 0 ? in.readShortBytes() : null;
    Columns columns = (flags & FLAG_NO_METADATA) != 0 ? null : Columns.read(in, flags, columnCount);
    int rowCount = in.checkCount(in.readInt(), Math.max(1, columnCount * Integer.BYTES));
    int length = in.remaining();
    return new Rows(
        columns, columnCount, newId, pagingState, rowCount, in.array(), in.skip(length), length);
  }

  @Override
  public void write(WireWriter out, ProtocolVersion version) {
    byte[] newId = version == ProtocolVersion.V5 ? newMetadataId : null;
    int flags =
        (columns == null ? FLAG_NO_METADATA : columns.flags())
            | (pagingState == null ? 0 : FLAG_MORE_PAGES)
            | (newId == null ? 0 : FLAG_METADATA_CHANGED);
    out.writeInt(KIND_ROWS).writeInt(flags).writeInt(columnCount);
    if (pagingState != null) {
      out.writeBytes(pagingState);
    }
    if (newId != null) {
      out.writeShortBytes(newId);
    }
    if (columns != null) {
      out.writeRaw(columns.encoded(version));
    }
    out.writeInt(rowCount).writeRaw(cells, offset, length);
  }
}
