package io.colonnade.protocol.types;

import static io.colonnade.protocol.bytes.BigEndian.getInt;
import static io.colonnade.protocol.bytes.BigEndian.getLong;
import static io.colonnade.protocol.bytes.BigEndian.getShort;

import io.colonnade.protocol.bytes.WireReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;

/** The order of each type's values, compared where they lie. */
final class ValueOrder {
  private static final long SIGN_OF_EACH_BYTE = 0x8080808080808080L;

  private ValueOrder() {}

  static int compare(CqlType type, byte[] a, int aAt, int aLength, byte[] b, int bAt, int bLength) {
    if (aLength == 0 || bLength == 0) {
      return Boolean.compare(aLength > 0, bLength > 0);
    }
    if (type instanceof NativeType nativeType) {
      return natives(nativeType, a, aAt, aLength, b, bAt, bLength);
    }
    WireReader left = new WireReader(a, aAt, aLength);
    WireReader right = new WireReader(b, bAt, bLength);
    if (type instanceof CollectionType collection) {
      return collections(collection, left, right);
    }
    if (type instanceof FieldsType fields) {
      return fields(fields, left, right);
    }
    if (type instanceof VectorType vector) {
      return vectors(vector, left, right);
    }
    return natives(NativeType.BLOB, a, aAt, aLength, b, bAt, bLength);
  }

  private static int natives(
      NativeType type, byte[] a, int aAt, int aLength, byte[] b, int bAt, int bLength) {
    return switch (type) {
      case ASCII, TEXT, BLOB, INET, DATE, TIME, DURATION ->
          Arrays.compareUnsigned(a, aAt, aAt + aLength, b, bAt, bAt + bLength);
      case BOOLEAN -> Boolean.compare(a[aAt] != 0, b[bAt] != 0);
      case TINYINT -> Byte.compare(a[aAt], b[bAt]);
      case SMALLINT -> Short.compare(getShort(a, aAt), getShort(b, bAt));
      case INT -> Integer.compare(getInt(a, aAt), getInt(b, bAt));
      case BIGINT, COUNTER, TIMESTAMP -> Long.compare(getLong(a, aAt), getLong(b, bAt));
      case FLOAT ->
          Float.compare(Float.intBitsToFloat(getInt(a, aAt)), Float.intBitsToFloat(getInt(b, bAt)));
      case DOUBLE ->
          Double.compare(
              Double.longBitsToDouble(getLong(a, aAt)), Double.longBitsToDouble(getLong(b, bAt)));
      case VARINT -> new BigInteger(a, aAt, aLength).compareTo(new BigInteger(b, bAt, bLength));
      case DECIMAL -> decimal(a, aAt, aLength).compareTo(decimal(b, bAt, bLength));
      case UUID -> uuids(a, aAt, b, bAt, 0);
      case TIMEUUID -> uuids(a, aAt, b, bAt, SIGN_OF_EACH_BYTE);
    };
  }

  private static BigDecimal decimal(byte[] bytes, int at, int length) {
    return new BigDecimal(new BigInteger(bytes, at + 4, length - 4), getInt(bytes, at));
  }

  /** By version, then time or high half, then low half, whose bytes are signed in a timeuuid. */
  private static int uuids(byte[] a, int aAt, byte[] b, int bAt, long lowSigns) {
    long left = getLong(a, aAt);
    long right = getLong(b, bAt);
    int order = Long.compare(left & 0xF000, right & 0xF000);
    if (order == 0) {
      boolean timeBased = (left & 0xF000) == 0x1000;
      order = timeBased ? Long.compare(time(left), time(right)) : Long.compareUnsigned(left, right);
    }
    return order != 0
        ? order
        : Long.compareUnsigned(getLong(a, aAt + 8) ^ lowSigns, getLong(b, bAt + 8) ^ lowSigns);
  }

  private static long time(long high) {
    return ((high & 0x0FFF) << 48) | ((high & 0xFFFF0000L) << 16) | (high >>> 32);
  }

  private static int collections(CollectionType type, WireReader left, WireReader right) {
    int leftCount = left.readInt();
    int rightCount = right.readInt();
    int shared = Math.min(leftCount, rightCount) * type.partsPerEntry();
    for (int i = 0; i < shared; i++) {
      int order = parts(type.partType(i), left, left.readInt(), right, right.readInt());
      if (order != 0) {
        return order;
      }
    }
    return Integer.compare(leftCount, rightCount);
  }

  /** A field that is left off counts as null, and null sorts first. */
  private static int fields(FieldsType type, WireReader left, WireReader right) {
    for (CqlType field : type.fieldTypes()) {
      int leftLength = left.remaining() > 0 ? left.readInt() : -1;
      int rightLength = right.remaining() > 0 ? right.readInt() : -1;
      int order =
          leftLength < 0 || rightLength < 0
              ? Boolean.compare(leftLength >= 0, rightLength >= 0)
              : parts(field, left, leftLength, right, rightLength);
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }

  private static int vectors(VectorType type, WireReader left, WireReader right) {
    int order = 0;
    for (int i = 0; i < type.dimension() && order == 0; i++) {
      int leftLength = type.readElementLength(left);
      order = parts(type.element(), left, leftLength, right, type.readElementLength(right));
    }
    return order;
  }

  private static int parts(CqlType type, WireReader a, int aLength, WireReader b, int bLength) {
    return compare(type, a.array(), a.skip(aLength), aLength, b.array(), b.skip(bLength), bLength);
  }
}
