package io.colonnade.node.internal.env;

import java.util.zip.CRC32C;

/** The checksum that is stored with a large value. */
public final class Checksums {
  private Checksums() {}

  public static int crc32c(byte[] value) {
    CRC32C crc = new CRC32C();
    crc.update(value);
    return (int) crc.getValue();
  }
}
