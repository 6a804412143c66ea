package io.colonnade.protocol.types;

import io.colonnade.protocol.ProtocolVersion;
import io.colonnade.protocol.bytes.WireReader;
import io.colonnade.protocol.bytes.WireWriter;
import java.util.ArrayList;
import java.util.List;

/**
 * Types as result metadata describes them. The wire does not say whether a type is frozen, so every
 * type is read as not frozen, apart from what a tuple or vector holds.
 */
public final class TypeOptions {
  /** How deep types may nest, so that reading one cannot exhaust the stack. */
  static final int MAX_DEPTH = 128;

  private static final int CUSTOM = 0x00;
  private static final int LIST = 0x20;
  private static final int MAP = 0x21;
  private static final int SET = 0x22;
  private static final int USER_TYPE = 0x30;
  private static final int TUPLE = 0x31;
  private static final List<NativeType> NATIVES = List.of(NativeType.values());

  private TypeOptions() {}

  public static void write(WireWriter out, CqlType type, ProtocolVersion version) {
    boolean unknownToV4 = type == NativeType.DURATION && version == ProtocolVersion.V4;
    if (type instanceof NativeType nativeType && !unknownToV4) {
      out.writeShort(nativeType.optionId);
    } else if (type instanceof CollectionType) {
      out.writeShort(type instanceof ListType ? LIST : type instanceof SetType ? SET : MAP);
      type.children().forEach(child -> write(out, child, version));
    } else if (type instanceof TupleType) {
      out.writeShort(TUPLE).writeCount(type.children().size());
      type.children().forEach(child -> write(out, child, version));
    } else if (type instanceof UserType user) {
      out.writeShort(USER_TYPE).writeString(user.keyspace()).writeString(user.name());
      out.writeCount(user.fieldNames().size());
      for (int i = 0; i < user.fieldNames().size(); i++) {
        write(out.writeString(user.fieldNames().get(i)), user.fieldTypes().get(i), version);
      }
    } else {
      out.writeShort(CUSTOM).writeString(ClassNames.of(type));
    }
  }

  public static CqlType read(WireReader in) {
    return read(in, 0);
  }

  private static CqlType read(WireReader in, int depth) {
    if (depth > MAX_DEPTH) {
      throw in.malformed("types nest deeper than " + MAX_DEPTH);
    }
    int id = in.readShort();
    return switch (id) {
      case CUSTOM -> ClassNames.parse(in.readString());
      case LIST -> new ListType(read(in, depth + 1), false);
      case SET -> new SetType(read(in, depth + 1), false);
      case MAP -> new MapType(read(in, depth + 1), read(in, depth + 1), false);
      case TUPLE -> readTuple(in, depth);
      case USER_TYPE -> readUserType(in, depth);
      default -> nativeType(in, id);
    };
  }

  private static CqlType nativeType(WireReader in, int id) {
    for (NativeType type : NATIVES) {
      if (type.optionId == id) {
        return type;
      }
    }
    throw in.malformed("no type has the id " + id);
  }

  private static TupleType readTuple(WireReader in, int depth) {
    List<CqlType> types = new ArrayList<>();
    for (int left = in.readShort(); left > 0; left--) {
      types.add(read(in, depth + 1));
    }
    return new TupleType(types);
  }

  private static UserType readUserType(WireReader in, int depth) {
    String keyspace = in.readString();
    String name = in.readString();
    List<String> names = new ArrayList<>();
    List<CqlType> types = new ArrayList<>();
    for (int left = in.readShort(); left > 0; left--) {
      names.add(in.readString());
      types.add(read(in, depth + 1));
    }
    return new UserType(keyspace, name, names, types, false);
  }
}
