package io.colonnade.node.internal.cql.ddl;

import com.google.common.primitives.Longs;
import io.colonnade.node.internal.cql.ddl.options.Properties;
import io.colonnade.node.internal.cql.ddl.options.TableProperties;
import io.colonnade.node.internal.cql.parse.CqlParser.AddColumnsContext;
import io.colonnade.node.internal.cql.parse.CqlParser.AlterColumnMaskContext;
import io.colonnade.node.internal.cql.parse.CqlParser.AlterOptionsContext;
import io.colonnade.node.internal.cql.parse.CqlParser.AlterTableContext;
import io.colonnade.node.internal.cql.parse.CqlParser.ColumnDefinitionContext;
import io.colonnade.node.internal.cql.parse.CqlParser.DropColumnsContext;
import io.colonnade.node.internal.cql.parse.CqlParser.DropCompactStorageContext;
import io.colonnade.node.internal.cql.parse.CqlParser.DropTableContext;
import io.colonnade.node.internal.cql.parse.CqlParser.RenameColumnsContext;
import io.colonnade.node.internal.cql.parse.CqlParser.TableChangeContext;
import io.colonnade.node.internal.cql.parse.Names;
import io.colonnade.node.internal.cql.parse.Syntax;
import io.colonnade.node.internal.cql.statement.Execution;
import io.colonnade.node.internal.schema.Alteration;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.node.internal.schema.ColumnDefinition;
import io.colonnade.node.internal.schema.Permission;
import io.colonnade.node.internal.schema.SchemaChange;
import io.colonnade.node.internal.schema.TableChange;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.message.Result;
import io.colonnade.protocol.message.SchemaChange.Kind;
import io.colonnade.protocol.message.SchemaChange.Target;
import java.util.List;

/** {@code ALTER TABLE}, {@code DROP TABLE} and {@code TRUNCATE}. */
final class TableDdl {
  private TableDdl() {}

  static Ddl alter(AlterTableContext alter, ElementName table) {
    boolean ifExists = alter.ifExists() != null;
    return new Ddl(
        table.keyspace(),
        table.onTable(Permission.ALTER),
        table.result(Kind.UPDATED, Target.TABLE),
        execution ->
            new TableChange.Alter(
                table.keyspace(),
                table.name(),
                ifExists,
                alteration(alter.tableChange(), table, execution)),
        schema -> ifExists && schema.table(table.keyspace(), table.name()) == null);
  }

  static Ddl drop(DropTableContext drop, ElementName table) {
    SchemaChange change =
        new TableChange.Drop(table.keyspace(), table.name(), drop.ifExists() != null);
    return new Ddl(
        table.keyspace(),
        table.onTable(Permission.DROP),
        table.result(Kind.DROPPED, Target.TABLE),
        execution -> change);
  }

  static Ddl truncate(ElementName table) {
    SchemaChange change = new TableChange.Truncate(table.keyspace(), table.name());
    return new Ddl(
        table.keyspace(),
        table.onTable(Permission.MODIFY),
        Result.Done.INSTANCE,
        execution -> change);
  }

  private static Alteration alteration(
      TableChangeContext change, ElementName table, Execution execution) {
    if (change instanceof AddColumnsContext add) {
      List<ColumnDefinition> columns =
          add.columnDefinition().stream().map(column -> column(column, table)).toList();
      return new Alteration.AddColumns(columns, add.ifNotExists() != null);
    } else if (change instanceof DropColumnsContext drop) {
      List<String> names =
          drop.name() != null ? List.of(Names.of(drop.name())) : Names.of(drop.names());
      return new Alteration.DropColumns(names, drop.ifExists() != null, dropTime(drop, execution));
    } else if (change instanceof RenameColumnsContext rename) {
      return new Alteration.RenameColumns(
          ElementName.renamings(rename.renaming()), rename.ifExists() != null);
    } else if (change instanceof AlterOptionsContext options) {
      return new Alteration.SetOptions(
          new TableProperties(new Properties(options.property())).forAlteredTable());
    } else if (change instanceof AlterColumnMaskContext) {
      throw noMasks();
    } else if (change instanceof DropCompactStorageContext) {
      throw noCompactStorage();
    }
    throw CqlException.invalid("The type of a column cannot be changed. Add a new column instead");
  }

  private static long dropTime(DropColumnsContext drop, Execution execution) {
    if (drop.INTEGER() == null) {
      return execution.generator().nextMicros();
    }
    Long timestamp = Longs.tryParse(drop.INTEGER().getText());
    if (timestamp == null) {
      throw Syntax.error(drop, "a timestamp must fit in a bigint");
    }
    return timestamp;
  }

  /** A static or regular column. */
  static ColumnDefinition column(ColumnDefinitionContext column, ElementName table) {
    if (column.columnMask() != null) {
      throw noMasks();
    }
    Column.Kind kind = column.STATIC() != null ? Column.Kind.STATIC : Column.Kind.REGULAR;
    return new ColumnDefinition(
        ElementName.declared(column.name()), table.resolve(column.type()), kind);
  }

  static CqlException noCompactStorage() {
    return CqlException.invalid(
        "COMPACT STORAGE is not supported. Leave it out: an ordinary table holds the same data");
  }

  private static CqlException noMasks() {
    return CqlException.invalid("Dynamic data masking of columns is not supported");
  }
}
