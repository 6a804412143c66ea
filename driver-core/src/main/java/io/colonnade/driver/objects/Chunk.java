package io.colonnade.driver.objects;

import io.colonnade.driver.internal.lane.RowPage;
import java.nio.ByteBuffer;
import java.util.UUID;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Some of an object's bytes, as a part of a larger array. */
record Chunk(byte[] bytes, int offset, int length) {
  /** Covers the chunk's place too, so that the right bytes in the wrong place fail it. */
  int checksum(UUID version, int index) {
    CRC32C crc = new CRC32C();
    crc.update(
        ByteBuffer.allocate(20)
            .putLong(version.getMostSignificantBits())
            .putLong(version.getLeastSignificantBits())
            .putInt(index)
            .flip());
    crc.update(bytes, offset, length);
    return (int) crc.getValue();
  }

  /**
   * The chunk in a page whose last two columns are a checksum and the data, or null if it is
   * missing or damaged.
   */
  static @Nullable Chunk checked(RowPage page, UUID version, int index, long expectedLength) {
    int data = page.layout().size() - 1;
    if (page.rowCount() == 0 || page.length(0, data) != expectedLength) {
      return null;
    }
    Chunk chunk = new Chunk(page.bytes(), page.offset(0, data), page.length(0, data));
    Integer stored = page.row(0).get(data - 1, Integer.class);
    return stored != null && stored == chunk.checksum(version, index) ? chunk : null;
  }
}
