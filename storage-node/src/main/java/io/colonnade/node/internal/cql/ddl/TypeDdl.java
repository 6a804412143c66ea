package io.colonnade.node.internal.cql.ddl;

import io.colonnade.node.internal.cql.parse.CqlParser.AddFieldContext;
import io.colonnade.node.internal.cql.parse.CqlParser.AlterTypeContext;
import io.colonnade.node.internal.cql.parse.CqlParser.CreateTypeContext;
import io.colonnade.node.internal.cql.parse.CqlParser.DropTypeContext;
import io.colonnade.node.internal.cql.parse.CqlParser.NameContext;
import io.colonnade.node.internal.cql.parse.CqlParser.RenameFieldsContext;
import io.colonnade.node.internal.cql.parse.CqlParser.TypeChangeContext;
import io.colonnade.node.internal.cql.parse.Syntax;
import io.colonnade.node.internal.schema.Permission;
import io.colonnade.node.internal.schema.SchemaChange;
import io.colonnade.node.internal.schema.TypeChange;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.message.SchemaChange.Kind;
import io.colonnade.protocol.message.SchemaChange.Target;
import io.colonnade.protocol.types.NativeType;
import java.util.Locale;
import java.util.Set;

/** {@code CREATE}, {@code ALTER} and {@code DROP TYPE}. */
final class TypeDdl {
  /** What Cassandra keeps for future native types, or could not tell from a function. */
  private static final Set<String> RESERVED =
      Set.of(
          "bitstring",
          "byte",
          "complex",
          "enum",
          "interval",
          "macaddr",
          "cast",
          "count",
          "distinct",
          "json",
          "maxwritetime",
          "ttl",
          "writetime");

  private TypeDdl() {}

  static Ddl create(CreateTypeContext create, ElementName type) {
    NameContext name = create.qualifiedName().local;
    if (NativeType.named(name.getText()) != null
        || RESERVED.contains(name.getText().toLowerCase(Locale.ROOT))) {
      throw Syntax.error(name, name.getText() + " can name a user type only in double quotes");
    }
    String declared = ElementName.declared(name);
    boolean ifNotExists = create.ifNotExists() != null;
    return new Ddl(
        type.keyspace(),
        type.onAllTables(Permission.CREATE),
        type.result(Kind.CREATED, Target.TYPE),
        execution ->
            new TypeChange.Create(
                type.keyspace(),
                declared,
                ifNotExists,
                create.field().stream().map(field -> ElementName.declared(field.name())).toList(),
                create.field().stream().map(field -> type.resolve(field.type())).toList()),
        schema -> ifNotExists && schema.type(type.keyspace(), type.name()) != null);
  }

  static Ddl alter(AlterTypeContext alter, ElementName type) {
    boolean ifExists = alter.ifExists() != null;
    return new Ddl(
        type.keyspace(),
        type.onAllTables(Permission.ALTER),
        type.result(Kind.UPDATED, Target.TYPE),
        execution -> change(alter.typeChange(), type, ifExists),
        schema -> ifExists && schema.type(type.keyspace(), type.name()) == null);
  }

  static Ddl drop(DropTypeContext drop, ElementName type) {
    SchemaChange change =
        new TypeChange.Drop(type.keyspace(), type.name(), drop.ifExists() != null);
    return new Ddl(
        type.keyspace(),
        type.onAllTables(Permission.DROP),
        type.result(Kind.DROPPED, Target.TYPE),
        execution -> change);
  }

  private static SchemaChange change(TypeChangeContext change, ElementName type, boolean ifExists) {
    if (change instanceof AddFieldContext add) {
      return new TypeChange.AddField(
          type.keyspace(),
          type.name(),
          ifExists,
          ElementName.declared(add.field().name()),
          type.resolve(add.field().type()),
          add.ifNotExists() != null);
    } else if (change instanceof RenameFieldsContext rename) {
      return new TypeChange.RenameFields(
          type.keyspace(),
          type.name(),
          ifExists,
          ElementName.renamings(rename.renaming()),
          rename.ifExists() != null);
    }
    throw CqlException.invalid("The type of a field cannot be changed. Add a new field instead");
  }
}
