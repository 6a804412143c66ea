package io.colonnade.node.internal.cql.ddl;

import io.colonnade.node.internal.cql.ddl.options.Properties;
import io.colonnade.node.internal.cql.ddl.options.TableProperties;
import io.colonnade.node.internal.cql.parse.CqlParser.ClusteringOrderContext;
import io.colonnade.node.internal.cql.parse.CqlParser.ColumnDefinitionContext;
import io.colonnade.node.internal.cql.parse.CqlParser.CreateTableContext;
import io.colonnade.node.internal.cql.parse.CqlParser.PrimaryKeyContext;
import io.colonnade.node.internal.cql.parse.CqlParser.TableElementContext;
import io.colonnade.node.internal.cql.parse.CqlParser.TablePropertyContext;
import io.colonnade.node.internal.cql.parse.Names;
import io.colonnade.node.internal.cql.parse.Syntax;
import io.colonnade.node.internal.cql.statement.Execution;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.node.internal.schema.ColumnDefinition;
import io.colonnade.node.internal.schema.Permission;
import io.colonnade.node.internal.schema.SchemaChange;
import io.colonnade.node.internal.schema.TableChange;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.message.SchemaChange.Kind;
import io.colonnade.protocol.message.SchemaChange.Target;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** {@code CREATE TABLE}: matches the declared columns with the primary key and its order. */
final class CreateTable {
  /** The longest name that fits, with an id, in one of Cassandra's directory names. */
  private static final Pattern TABLE_NAME = Pattern.compile("\\w{1,222}");

  private final CreateTableContext create;
  private final ElementName table;
  private final Properties properties;
  private final Map<String, ColumnDefinitionContext> declared = new LinkedHashMap<>();
  private final List<String> partitionKey = new ArrayList<>();
  private final List<String> clustering = new ArrayList<>();
  private final Map<String, Boolean> descending = new LinkedHashMap<>();

  private CreateTable(CreateTableContext create, ElementName table) {
    this.create = create;
    this.table = table;
    create.tableElement().forEach(this::read);
    properties =
        new Properties(
            create.tableProperty().stream()
                .map(TablePropertyContext::property)
                .filter(Objects::nonNull)
                .toList());
    create.tableProperty().forEach(this::read);
    if (partitionKey.isEmpty()) {
      throw invalid("it needs a PRIMARY KEY");
    }
  }

  static Ddl plan(CreateTableContext create, ElementName table, Supplier<UUID> newId) {
    CreateTable parsed = new CreateTable(create, table);
    return new Ddl(
        table.keyspace(),
        table.onAllTables(Permission.CREATE),
        table.result(Kind.CREATED, Target.TABLE),
        execution -> parsed.change(execution, newId),
        schema ->
            create.ifNotExists() != null && schema.table(table.keyspace(), table.name()) != null);
  }

  private void read(TableElementContext element) {
    PrimaryKeyContext key = element.primaryKey();
    if (key != null) {
      setPartitionKey(
          key.partitionColumn != null
              ? List.of(Names.of(key.partitionColumn))
              : Names.of(key.partitionColumns));
      key.clustering.forEach(name -> clustering.add(Names.of(name)));
      return;
    }
    String name = ElementName.declared(element.columnDefinition().name());
    if (declared.put(name, element.columnDefinition()) != null) {
      throw invalid("column " + name + " is declared twice");
    }
    if (element.PRIMARY() != null) {
      setPartitionKey(List.of(name));
    }
  }

  private void setPartitionKey(List<String> names) {
    if (!partitionKey.isEmpty()) {
      throw invalid("it has more than one PRIMARY KEY");
    }
    partitionKey.addAll(names);
  }

  private void read(TablePropertyContext property) {
    if (property.COMPACT() != null) {
      throw TableDdl.noCompactStorage();
    }
    for (ClusteringOrderContext order : property.clusteringOrder()) {
      String name = Names.of(order.name());
      if (descending.put(name, order.DESC() != null) != null) {
        throw invalid("CLUSTERING ORDER BY names " + name + " twice");
      }
    }
  }

  private SchemaChange change(Execution execution, Supplier<UUID> newId) {
    TableProperties options = new TableProperties(properties);
    List<ColumnDefinition> columns = columns();
    if (!TABLE_NAME.matcher(table.name()).matches()) {
      throw CqlException.config(
          "The name of a table is 1 to 222 ASCII letters, digits or underscores, not '"
              + Syntax.abbreviate(table.name())
              + "'");
    }
    return new TableChange.Create(
        table.keyspace(),
        table.name(),
        create.ifNotExists() != null,
        options.id().orElseGet(newId),
        columns,
        options.forNewTable(),
        execution.client().role());
  }

  private List<ColumnDefinition> columns() {
    Map<String, ColumnDefinitionContext> rest = new LinkedHashMap<>(declared);
    List<ColumnDefinition> columns = new ArrayList<>();
    partitionKey.forEach(name -> columns.add(takeKey(rest, name, Column.Kind.PARTITION_KEY)));
    clustering.forEach(name -> columns.add(takeKey(rest, name, Column.Kind.CLUSTERING)));
    rest.values().forEach(column -> columns.add(TableDdl.column(column, table)));
    List<String> ordered = List.copyOf(descending.keySet());
    if (Collections.indexOfSubList(clustering, ordered) != 0) {
      throw invalid(
          "CLUSTERING ORDER BY must follow the clustering columns "
              + clustering
              + ", but names "
              + ordered);
    }
    return columns;
  }

  private ColumnDefinition takeKey(
      Map<String, ColumnDefinitionContext> rest, String name, Column.Kind kind) {
    ColumnDefinitionContext column = rest.remove(name);
    if (column == null) {
      throw invalid(
          "its PRIMARY KEY names "
              + name
              + (declared.containsKey(name) ? " twice" : ", which is not a column"));
    }
    if (column.STATIC() != null) {
      throw invalid("column " + name + " cannot be both static and part of the PRIMARY KEY");
    }
    return new ColumnDefinition(
        name, TableDdl.column(column, table).type(), kind, descending.getOrDefault(name, false));
  }

  private CqlException invalid(String problem) {
    return CqlException.invalid("Cannot create table " + table + ": " + problem);
  }
}
