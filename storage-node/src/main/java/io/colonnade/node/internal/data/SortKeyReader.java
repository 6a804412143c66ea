package io.colonnade.node.internal.data;

import static io.colonnade.node.internal.data.SortKeyWriter.EMPTY;
import static io.colonnade.node.internal.data.SortKeyWriter.END;
import static io.colonnade.node.internal.data.SortKeyWriter.NULL;
import static io.colonnade.node.internal.data.SortKeyWriter.SIGN_OF_EACH_BYTE;
import static io.colonnade.node.internal.data.SortKeyWriter.STRING_END;

import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.protocol.bytes.BigEndian;
import io.colonnade.protocol.types.CollectionType;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.FieldsType;
import io.colonnade.protocol.types.NativeType;
import io.colonnade.protocol.types.VectorType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Reads what {@link SortKeyWriter} wrote. After a lossy write it gives an equal value. */
final class SortKeyReader {
  private final byte[] key;
  private int position;

  /** 0xFF while reading inverted bytes, else 0. */
  private int inversion;

  SortKeyReader(byte[] key, int position) {
    this.key = key;
    this.position = position;
  }

  byte[] next(CqlType type, boolean descending) {
    inversion = descending ? 0xFF : 0;
    return read(type, readByte());
  }

  byte[] readString() {
    int length = 0;
    for (int at = position; byteAt(at) != 0 || byteAt(at + 1) != STRING_END; length++) {
      at += byteAt(at) == 0 ? 2 : 1;
    }
    byte[] value = new byte[length];
    for (int i = 0; i < length; i++) {
      value[i] = (byte) readByte();
      position += value[i] == 0 ? 1 : 0;
    }
    position += 2;
    return value;
  }

  private byte[] read(CqlType type, int tag) {
    if (tag == EMPTY) {
      return Cell.NO_BYTES;
    }
    if (type instanceof NativeType nativeType) {
      return readNative(nativeType);
    }
    if (type instanceof FieldsType fields) {
      return readFields(fields);
    }
    List<byte[]> parts = new ArrayList<>();
    if (type instanceof CollectionType collection) {
      for (int next = readByte(); next != END; next = readByte()) {
        parts.add(read(collection.partType(parts.size()), next));
      }
      return collection.join(parts);
    }
    if (type instanceof VectorType vector) {
      while (parts.size() < vector.dimension()) {
        parts.add(read(vector.element(), readByte()));
      }
      return vector.join(parts);
    }
    return readString();
  }

  private byte[] readFields(FieldsType type) {
    BinaryWriter out = new BinaryWriter();
    int index = 0;
    for (int tag = readByte(); tag != END; tag = readByte(), index++) {
      if (tag == NULL) {
        out.writeInt(-1);
      } else {
        byte[] field = read(type.fieldTypes().get(index), tag);
        out.writeInt(field.length).writeRaw(field);
      }
    }
    // With no field at all it would be the empty value, which sorts elsewhere.
    return (index == 0 ? out.writeInt(-1) : out).toByteArray();
  }

  private byte[] readNative(NativeType type) {
    return switch (type) {
      case ASCII, TEXT, BLOB, INET, DURATION -> readString();
      case DATE, TIME, BOOLEAN -> readRaw(type.width());
      case TINYINT, SMALLINT, INT, BIGINT, COUNTER, TIMESTAMP -> flipSign(readRaw(type.width()));
      case FLOAT, DOUBLE -> {
        byte[] value = readRaw(type.width());
        yield value[0] < 0 ? flipSign(value) : invert(value);
      }
      case VARINT -> readRaw(Math.abs(BigEndian.getInt(flipSign(readRaw(4)), 0)));
      case DECIMAL -> readDecimal();
      case UUID -> readUuid(0);
      case TIMEUUID -> readUuid(SIGN_OF_EACH_BYTE);
    };
  }

  private byte[] readDecimal() {
    int signum = readByte() - 1;
    if (signum == 0) {
      return new byte[5];
    }
    int outerInversion = inversion;
    inversion ^= signum < 0 ? 0xFF : 0;
    long exponent = readLong() ^ Long.MIN_VALUE;
    StringBuilder digits = new StringBuilder();
    for (int digit = readByte(); digit != 0; digit = readByte()) {
      digits.append((char) digit);
    }
    inversion = outerInversion;
    while (digits.length() - exponent < Integer.MIN_VALUE) {
      digits.append('0');
    }
    BigInteger unscaled = new BigInteger(digits.toString());
    return new BinaryWriter()
        .writeInt((int) (digits.length() - exponent))
        .writeRaw((signum < 0 ? unscaled.negate() : unscaled).toByteArray())
        .toByteArray();
  }

  private byte[] readUuid(long lowSigns) {
    long sortable = readLong();
    long high =
        sortable >>> 60 == 1
            ? (sortable << 32) | ((sortable >>> 16) & 0xFFFF0000L) | (sortable >>> 48)
            : ((sortable >>> 12) << 16) | ((sortable >>> 48) & 0xF000) | (sortable & 0x0FFF);
    byte[] value = new byte[16];
    BigEndian.putLong(value, 0, high);
    BigEndian.putLong(value, 8, readLong() ^ lowSigns);
    return value;
  }

  private long readLong() {
    return BigEndian.getLong(readRaw(Long.BYTES), 0);
  }

  private byte[] readRaw(int length) {
    byte[] value = new byte[length];
    for (int i = 0; i < length; i++) {
      value[i] = (byte) readByte();
    }
    return value;
  }

  private int readByte() {
    return byteAt(position++);
  }

  private int byteAt(int index) {
    return (key[index] & 0xFF) ^ inversion;
  }

  private static byte[] flipSign(byte[] value) {
    value[0] = (byte) (value[0] ^ 0x80);
    return value;
  }

  private static byte[] invert(byte[] value) {
    for (int i = 0; i < value.length; i++) {
      value[i] = (byte) ~value[i];
    }
    return value;
  }
}
