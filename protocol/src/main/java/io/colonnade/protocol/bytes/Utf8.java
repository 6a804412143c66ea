package io.colonnade.protocol.bytes;

import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.nio.charset.StandardCharsets;

/** Checks of text that make no string. */
public final class Utf8 {
  private Utf8() {}

  public static boolean isAscii(byte[] bytes, int offset, int length) {
    int bits = 0;
    for (int i = offset; i < offset + length; i++) {
      bits |= bytes[i];
    }
    return bits >= 0;
  }

  public static boolean isValid(byte[] bytes, int offset, int length) {
    return isAscii(bytes, offset, length)
        || ByteBufUtil.isText(
            Unpooled.wrappedBuffer(bytes), offset, length, StandardCharsets.UTF_8);
  }
}
