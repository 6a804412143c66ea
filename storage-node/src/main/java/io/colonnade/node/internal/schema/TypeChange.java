package io.colonnade.node.internal.schema;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.NativeType;
import io.colonnade.protocol.types.UserType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Creates, alters or drops a user type. Tables and types that use it follow in the same step. */
public sealed interface TypeChange extends SchemaChange {

  private static CqlType checkField(Keyspace keyspace, String field, CqlType type) {
    if (type == NativeType.COUNTER) {
      throw CqlException.invalid("Field " + field + " cannot be a counter");
    }
    if (type instanceof UserType && type.isMultiCell()) {
      throw CqlException.invalid("Field " + field + " must be frozen, as it is a user type");
    }
    return keyspace.resolve(type);
  }

  private static UserType define(
      String keyspace, String name, List<String> fieldNames, List<CqlType> fieldTypes) {
    Set<String> seen = new HashSet<>();
    for (String field : fieldNames) {
      if (!seen.add(field)) {
        throw CqlException.invalid(
            "Type " + keyspace + "." + name + " would have two fields named " + field);
      }
    }
    return new UserType(keyspace, name, fieldNames, fieldTypes, false);
  }

  /** Puts {@code changed} in its keyspace, and in every type and column that uses it. */
  private static Keyspace replace(Keyspace old, UserType changed, long epoch) {
    Keyspace keyspace = old.with(changed);
    for (UserType type : keyspace.typesInDependencyOrder()) {
      if (Types.uses(type, changed.name())) {
        UserType user = Types.mapFields(type, keyspace::resolve);
        Types.checkSize(user, "Type " + keyspace.name() + "." + user.name());
        keyspace = keyspace.with(user);
      }
    }
    for (Table table : old.tables().values()) {
      if (usedBy(table.columns(), changed.name())) {
        keyspace = keyspace.with(resolveColumns(table, keyspace, epoch));
      }
    }
    return keyspace;
  }

  private static Table resolveColumns(Table table, Keyspace keyspace, long epoch) {
    Table.Builder builder = table.toBuilder().changedAt(epoch);
    for (Column column : table.columns()) {
      CqlType type = keyspace.resolve(column.type());
      Types.checkSize(type, "Column " + table + "." + column.name());
      builder.put(column.withType(type));
    }
    return builder.build();
  }

  private static boolean usedBy(List<Column> columns, String type) {
    return columns.stream().anyMatch(column -> Types.uses(column.type(), type));
  }

  /** Creates a type. */
  record Create(
      String keyspace,
      String type,
      boolean ifNotExists,
      List<String> fieldNames,
      List<CqlType> fieldTypes)
      implements TypeChange {

    @Override
    public Schema applyTo(Schema schema, long epoch) {
      Keyspace parent = schema.requireKeyspace(keyspace);
      if (parent.type(type) != null) {
        if (ifNotExists) {
          return schema;
        }
        throw CqlException.invalid("Type " + keyspace + "." + type + " already exists");
      }
      List<CqlType> resolved = new ArrayList<>();
      for (int i = 0; i < fieldTypes.size(); i++) {
        resolved.add(checkField(parent, fieldNames.get(i), fieldTypes.get(i)));
      }
      return schema.with(replace(parent, define(keyspace, type, fieldNames, resolved), epoch));
    }

    @Override
    public void writeTo(BinaryWriter out) {
      out.writeString(keyspace).writeString(type).writeBoolean(ifNotExists);
      out.writeList(fieldNames, Binary::writeString).writeList(fieldTypes, TypeCodec::write);
    }

    static Create readFrom(BinaryReader in) {
      return new Create(
          in.readString(),
          in.readString(),
          in.readBoolean(),
          in.readList(BinaryReader::readString),
          in.readList(TypeCodec::read));
    }
  }

  /** Adds a field at the end of a type. */
  record AddField(
      String keyspace,
      String type,
      boolean ifExists,
      String field,
      CqlType fieldType,
      boolean ifFieldNotExists)
      implements TypeChange {

    @Override
    public Schema applyTo(Schema schema, long epoch) {
      if (ifExists && schema.type(keyspace, type) == null) {
        return schema;
      }
      Keyspace parent = schema.requireKeyspace(keyspace);
      UserType old = parent.requireType(type);
      CqlType resolved = checkField(parent, field, fieldType);
      if (ifFieldNotExists && old.fieldNames().contains(field)) {
        return schema;
      }
      if (Types.uses(resolved, type)) {
        throw refusal("the type would contain itself");
      }
      for (Table table : parent.tables().values()) {
        if (usedBy(table.partitionKey(), type)) {
          throw refusal(
              "the type is in the partition key of " + table + ", whose tokens would change");
        }
      }
      UserType changed =
          define(
              keyspace, type, append(old.fieldNames(), field), append(old.fieldTypes(), resolved));
      return schema.with(replace(parent, changed, epoch));
    }

    private static <T> List<T> append(List<T> items, T last) {
      return ImmutableList.<T>builder().addAll(items).add(last).build();
    }

    private CqlException refusal(String reason) {
      return CqlException.invalid(
          "Cannot add field " + field + " to " + keyspace + "." + type + ": " + reason);
    }

    @Override
    public void writeTo(BinaryWriter out) {
      out.writeString(keyspace).writeString(type).writeBoolean(ifExists).writeString(field);
      TypeCodec.write(fieldType, out);
      out.writeBoolean(ifFieldNotExists);
    }

    static AddField readFrom(BinaryReader in) {
      return new AddField(
          in.readString(),
          in.readString(),
          in.readBoolean(),
          in.readString(),
          TypeCodec.read(in),
          in.readBoolean());
    }
  }

  /** Renames fields, all at once; {@code names} maps old to new. */
  record RenameFields(
      String keyspace,
      String type,
      boolean ifExists,
      Map<String, String> names,
      boolean ifFieldExists)
      implements TypeChange {

    @Override
    public Schema applyTo(Schema schema, long epoch) {
      if (ifExists && schema.type(keyspace, type) == null) {
        return schema;
      }
      Keyspace parent = schema.requireKeyspace(keyspace);
      UserType old = parent.requireType(type);
      for (String field : names.keySet()) {
        if (!ifFieldExists && !old.fieldNames().contains(field)) {
          throw CqlException.invalid("Type " + keyspace + "." + type + " has no field " + field);
        }
      }
      List<String> renamed =
          old.fieldNames().stream().map(field -> names.getOrDefault(field, field)).toList();
      return renamed.equals(old.fieldNames())
          ? schema
          : schema.with(replace(parent, define(keyspace, type, renamed, old.fieldTypes()), epoch));
    }

    @Override
    public void writeTo(BinaryWriter out) {
      Binary.writeStrings(
          names, out.writeString(keyspace).writeString(type).writeBoolean(ifExists));
      out.writeBoolean(ifFieldExists);
    }

    static RenameFields readFrom(BinaryReader in) {
      return new RenameFields(
          in.readString(),
          in.readString(),
          in.readBoolean(),
          Binary.readStrings(in),
          in.readBoolean());
    }
  }

  /** Drops a type that nothing uses. */
  record Drop(String keyspace, String type, boolean ifExists) implements TypeChange {
    @Override
    public Schema applyTo(Schema schema, long epoch) {
      if (ifExists && schema.type(keyspace, type) == null) {
        return schema;
      }
      Keyspace parent = schema.requireKeyspace(keyspace);
      Keyspace rest =
          parent.withTypes(SortedMaps.without(parent.types(), parent.requireType(type).name()));
      Stream<String> types =
          rest.types().values().stream()
              .filter(other -> Types.uses(other, type))
              .map(other -> "type " + other.name());
      Stream<String> tables =
          rest.tables().values().stream()
              .filter(table -> usedBy(table.columns(), type))
              .map(table -> "table " + table.name());
      String users = Stream.concat(types, tables).collect(joining(", "));
      if (!users.isEmpty()) {
        throw CqlException.invalid(
            "Cannot drop " + keyspace + "." + type + ": it is still used by " + users);
      }
      return schema.with(rest);
    }

    @Override
    public void writeTo(BinaryWriter out) {
      out.writeString(keyspace).writeString(type).writeBoolean(ifExists);
    }

    static Drop readFrom(BinaryReader in) {
      return new Drop(in.readString(), in.readString(), in.readBoolean());
    }
  }
}
