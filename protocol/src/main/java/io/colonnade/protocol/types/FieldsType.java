package io.colonnade.protocol.types;

import io.colonnade.protocol.bytes.WireReader;
import io.colonnade.protocol.bytes.WireWriter;
import io.colonnade.protocol.error.CqlException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A tuple or user type. A value is its fields in order. Any may be null, and those at the end may
 * be left off.
 */
public sealed interface FieldsType extends CqlType permits TupleType, UserType {
  List<CqlType> fieldTypes();

  @Override
  default List<CqlType> children() {
    return fieldTypes();
  }

  /** Returns one entry for each field of the type. Those that the value leaves off are null. */
  default byte[] @Nullable [] split(byte[] value) {
    WireReader in = new WireReader(value);
    byte[] @Nullable [] fields = new byte[fieldTypes().size()][];
    for (int i = 0; i < fields.length && in.remaining() > 0; i++) {
      fields[i] = in.readBytes();
    }
    return fields;
  }

  /** Makes a value of the fields, any of which may be null. */
  default byte[] join(byte[] @Nullable [] fields) {
    WireWriter out = new WireWriter();
    for (byte[] field : fields) {
      out.writeBytes(field);
    }
    return out.toByteArray();
  }

  @Override
  default void check(byte[] bytes, int offset, int length) {
    WireReader in = new WireReader(bytes, offset, length);
    List<CqlType> types = fieldTypes();
    for (int i = 0; in.remaining() > 0; i++) {
      if (i == types.size()) {
        throw CqlException.invalid(
            "A value of type " + cqlName() + " has at most " + types.size() + " fields");
      }
      int fieldLength = in.readInt();
      if (fieldLength >= 0) {
        types.get(i).check(bytes, in.skip(fieldLength), fieldLength);
      }
    }
  }
}
