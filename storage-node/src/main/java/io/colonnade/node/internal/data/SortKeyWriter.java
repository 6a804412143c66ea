package io.colonnade.node.internal.data;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.protocol.bytes.BigEndian;
import io.colonnade.protocol.types.CollectionType;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.FieldsType;
import io.colonnade.protocol.types.NativeType;
import io.colonnade.protocol.types.VectorType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;

/**
 * Writes values as bytes that sort, unsigned, as the values do. Equal values give equal bytes, no
 * value's bytes are a prefix of another's, and none begins with 0xFF. {@link SortKeyReader} is the
 * inverse.
 */
final class SortKeyWriter {
  // Each value begins with one of these tags, or its complement in a descending column.
  static final int END = 1;
  static final int NULL = 2;
  static final int EMPTY = 3;
  static final int VALUE = 4;

  // In a string, a zero byte is followed by one of these.
  static final int STRING_END = 1;
  static final int STRING_ZERO = 0xFF;

  /** A timeuuid's low half sorts as signed bytes. */
  static final long SIGN_OF_EACH_BYTE = 0x8080808080808080L;

  private final BinaryWriter out = new BinaryWriter(32);
  private boolean lossy;

  /** Appends a valid value. */
  SortKeyWriter add(CqlType type, byte[] value, boolean descending) {
    int start = out.size();
    write(type, value);
    if (descending) {
      invertFrom(start);
    }
    return this;
  }

  /** Whether reading the key back may give other bytes than those added, such as 1 for 1.0. */
  boolean isLossy() {
    return lossy;
  }

  byte[] toByteArray() {
    return out.toByteArray();
  }

  static void writeString(byte[] value, BinaryWriter out) {
    int start = 0;
    for (int i = 0; i < value.length; i++) {
      if (value[i] == 0) {
        out.writeRaw(value, start, i + 1 - start).writeByte(STRING_ZERO);
        start = i + 1;
      }
    }
    out.writeRaw(value, start, value.length - start).writeByte(0).writeByte(STRING_END);
  }

  private void write(CqlType type, byte[] value) {
    if (value.length == 0) {
      out.writeByte(EMPTY);
      return;
    }
    out.writeByte(VALUE);
    if (type instanceof NativeType nativeType) {
      writeNative(nativeType, value);
    } else if (type instanceof CollectionType collection) {
      List<byte[]> parts = collection.split(value);
      for (int i = 0; i < parts.size(); i++) {
        write(collection.partType(i), parts.get(i));
      }
      out.writeByte(END);
    } else if (type instanceof FieldsType fields) {
      writeFields(fields, value);
    } else if (type instanceof VectorType vector) {
      vector.split(value).forEach(element -> write(vector.element(), element));
    } else {
      writeString(value, out);
    }
  }

  /** Nulls at the end are left off, so that keys stay the same when a user type gains a field. */
  private void writeFields(FieldsType type, byte[] value) {
    byte[][] fields = type.split(value);
    int count = fields.length;
    while (count > 0 && fields[count - 1] == null) {
      count--;
    }
    int lengthWritten = 0;
    for (int i = 0; i < count; i++) {
      if (fields[i] == null) {
        out.writeByte(NULL);
      } else {
        write(type.fieldTypes().get(i), fields[i]);
        lengthWritten += fields[i].length;
      }
    }
    out.writeByte(END);
    lossy |= lengthWritten + Integer.BYTES * count != value.length;
  }

  private void writeNative(NativeType type, byte[] value) {
    switch (type) {
      case ASCII, TEXT, BLOB, INET, DURATION -> writeString(value, out);
      case DATE, TIME -> out.writeRaw(value);
      case TINYINT, SMALLINT, INT, BIGINT, COUNTER, TIMESTAMP ->
          out.writeByte(value[0] ^ 0x80).writeRaw(value, 1, value.length - 1);
      case BOOLEAN -> {
        out.writeBoolean(value[0] != 0);
        lossy |= (value[0] & 0xFE) != 0;
      }
      case FLOAT -> {
        int raw = BigEndian.getInt(value, 0);
        int bits = Float.floatToIntBits(Float.intBitsToFloat(raw));
        out.writeInt(bits < 0 ? ~bits : bits ^ Integer.MIN_VALUE);
        lossy |= bits != raw;
      }
      case DOUBLE -> {
        long raw = BigEndian.getLong(value, 0);
        long bits = Double.doubleToLongBits(Double.longBitsToDouble(raw));
        out.writeLong(bits < 0 ? ~bits : bits ^ Long.MIN_VALUE);
        lossy |= bits != raw;
      }
      case VARINT -> writeVarint(value);
      case DECIMAL -> writeDecimal(value);
      case UUID -> writeUuid(value, 0);
      case TIMEUUID -> writeUuid(value, SIGN_OF_EACH_BYTE);
    }
  }

  /** The length, negated for a negative number, and then the shortest two's complement. */
  private void writeVarint(byte[] value) {
    byte[] shortest = new BigInteger(value).toByteArray();
    int length = shortest[0] < 0 ? -shortest.length : shortest.length;
    out.writeInt(length ^ Integer.MIN_VALUE).writeRaw(shortest);
    lossy |= shortest.length != value.length;
  }

  /** The sign, then for 0.ddd times 10^e the exponent and the digits, inverted if negative. */
  private void writeDecimal(byte[] value) {
    BigDecimal number =
        new BigDecimal(new BigInteger(value, 4, value.length - 4), BigEndian.getInt(value, 0));
    lossy = true;
    out.writeByte(number.signum() + 1);
    if (number.signum() == 0) {
      return;
    }
    byte[] digits = number.unscaledValue().abs().toString().getBytes(US_ASCII);
    int significant = digits.length;
    while (digits[significant - 1] == '0') {
      significant--;
    }
    int start = out.size();
    out.writeLong(((long) digits.length - number.scale()) ^ Long.MIN_VALUE);
    out.writeRaw(digits, 0, significant).writeByte(0);
    if (number.signum() < 0) {
      invertFrom(start);
    }
  }

  /** The version, then the time (version 1) or the rest of the high half, then the low half. */
  private void writeUuid(byte[] value, long lowSigns) {
    long high = BigEndian.getLong(value, 0);
    long sortable =
        (high & 0xF000) == 0x1000
            ? (high << 48) | ((high & 0xFFFF0000L) << 16) | (high >>> 32)
            : ((high & 0xF000) << 48) | ((high >>> 16) << 12) | (high & 0x0FFF);
    out.writeLong(sortable).writeLong(BigEndian.getLong(value, 8) ^ lowSigns);
  }

  private void invertFrom(int start) {
    byte[] bytes = out.array();
    for (int i = start; i < out.size(); i++) {
      bytes[i] = (byte) ~bytes[i];
    }
  }
}
