package io.colonnade.node.internal.schema;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.node.internal.env.FormatException;
import io.colonnade.protocol.types.CollectionType;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.CustomType;
import io.colonnade.protocol.types.ListType;
import io.colonnade.protocol.types.MapType;
import io.colonnade.protocol.types.NativeType;
import io.colonnade.protocol.types.SetType;
import io.colonnade.protocol.types.TupleType;
import io.colonnade.protocol.types.UserType;
import io.colonnade.protocol.types.VectorType;
import java.util.List;

/**
 * The binary form of a type. A user type is written as its name, and read back without fields, for
 * {@link Keyspace#resolve} to fill in from the definition that holds when it is used.
 */
final class TypeCodec {
  /** Stored by position. */
  private enum Shape {
    NATIVE,
    LIST,
    SET,
    MAP,
    TUPLE,
    VECTOR,
    USER,
    CUSTOM
  }

  private TypeCodec() {}

  static void write(CqlType type, BinaryWriter out) {
    if (type instanceof UserType user) {
      out.writeEnum(Shape.USER)
          .writeString(user.keyspace())
          .writeString(user.name())
          .writeBoolean(user.frozen());
    } else if (type instanceof CollectionType collection) {
      out.writeEnum(
          type instanceof MapType ? Shape.MAP : type instanceof SetType ? Shape.SET : Shape.LIST);
      type.children().forEach(part -> write(part, out));
      out.writeBoolean(collection.frozen());
    } else if (type instanceof TupleType) {
      out.writeEnum(Shape.TUPLE).writeList(type.children(), TypeCodec::write);
    } else if (type instanceof VectorType vector) {
      write(vector.element(), out.writeEnum(Shape.VECTOR));
      out.writeVarInt(vector.dimension());
    } else if (type instanceof CustomType custom) {
      out.writeEnum(Shape.CUSTOM).writeString(custom.className());
    } else {
      out.writeEnum(Shape.NATIVE).writeString(type.cqlName());
    }
  }

  static CqlType read(BinaryReader in) {
    return switch (in.readEnum(Shape.values())) {
      case NATIVE -> nativeType(in.readString());
      case LIST -> new ListType(read(in), in.readBoolean());
      case SET -> new SetType(read(in), in.readBoolean());
      case MAP -> new MapType(read(in), read(in), in.readBoolean());
      case TUPLE -> new TupleType(in.readList(TypeCodec::read));
      case VECTOR -> new VectorType(read(in), in.readVarInt());
      case USER ->
          new UserType(in.readString(), in.readString(), List.of(), List.of(), in.readBoolean());
      case CUSTOM -> new CustomType(in.readString());
    };
  }

  private static NativeType nativeType(String name) {
    NativeType type = NativeType.named(name);
    if (type == null) {
      throw new FormatException("Unknown type in the schema: " + name);
    }
    return type;
  }

  static void writeDefinition(UserType type, BinaryWriter out) {
    out.writeString(type.keyspace()).writeString(type.name());
    out.writeList(type.fieldNames(), Binary::writeString)
        .writeList(type.fieldTypes(), TypeCodec::write);
  }

  static UserType readDefinition(BinaryReader in) {
    return new UserType(
        in.readString(),
        in.readString(),
        in.readList(BinaryReader::readString),
        in.readList(TypeCodec::read),
        false);
  }
}
