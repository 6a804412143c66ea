package io.colonnade.it.fuzz;

import io.colonnade.protocol.bytes.WireReader;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.types.CollectionType;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.FieldsType;
import io.colonnade.protocol.types.TypeOptions;
import io.colonnade.protocol.types.VectorType;

/**
 * Values that pass validation can be split and compared, and their order is antisymmetric. The
 * input is a type's wire form and two values.
 */
public final class ValueTarget {
  private ValueTarget() {}

  public static void fuzzerTestOneInput(byte[] input) {
    CqlType type;
    byte[] left;
    byte[] right;
    try {
      WireReader in = new WireReader(input);
      type = TypeOptions.read(in);
      left = in.readRaw(in.readByte());
      right = in.readRaw(in.remaining());
      type.validate(left);
      type.validate(right);
    } catch (CqlException refused) {
      return;
    }
    if (Integer.signum(type.compare(left, right)) != -Integer.signum(type.compare(right, left))) {
      throw new AssertionError("The order of " + type + " is not antisymmetric");
    }
    if (type instanceof CollectionType collection) {
      requireEqual(type, left, collection.join(collection.split(left)));
    } else if (type instanceof VectorType vector) {
      requireEqual(type, left, vector.join(vector.split(left)));
    } else if (type instanceof FieldsType fields && left.length > 0) {
      requireEqual(type, left, fields.join(fields.split(left)));
    }
  }

  private static void requireEqual(CqlType type, byte[] value, byte[] rejoined) {
    if (type.compare(value, rejoined) != 0) {
      throw new AssertionError("Splitting and joining changed a value of " + type);
    }
  }
}
