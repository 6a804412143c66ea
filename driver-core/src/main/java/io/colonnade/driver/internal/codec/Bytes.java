package io.colonnade.driver.internal.codec;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Big-endian numbers in arrays. */
public final class Bytes {
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private Bytes() {}

  public static short getShort(byte[] bytes, int offset) {
    return (short) (bytes[offset] << 8 | (bytes[offset + 1] & 0xFF));
  }

  public static int getInt(byte[] bytes, int offset) {
    return (int) INT.get(bytes, offset);
  }

  public static long getLong(byte[] bytes, int offset) {
    return (long) LONG.get(bytes, offset);
  }

  static void setInt(byte[] bytes, int offset, int value) {
    INT.set(bytes, offset, value);
  }

  static void setLong(byte[] bytes, int offset, long value) {
    LONG.set(bytes, offset, value);
  }
}
