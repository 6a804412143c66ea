package io.colonnade.mapper.internal.schema;

import static io.colonnade.protocol.Identifiers.quoteIfNeeded;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.colonnade.driver.ColumnInfo;
import io.colonnade.driver.ColumnSchema;
import io.colonnade.driver.ColumnSchema.Kind;
import io.colonnade.driver.KeyspaceSchema;
import io.colonnade.driver.TableSchema;
import io.colonnade.mapper.internal.model.Entity;
import io.colonnade.mapper.internal.model.Problems;
import io.colonnade.mapper.internal.model.Property;
import io.colonnade.mapper.internal.schema.TableDefinition.ColumnDefinition;
import io.colonnade.protocol.types.CollectionType;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.NativeType;
import io.colonnade.protocol.types.TypeNames;
import io.colonnade.protocol.types.UserType;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The difference between what an entity needs and what its keyspace has: things to add, and
 * conflicts.
 */
final class SchemaPlan {
  /** Types with the same bytes, of which one only admits fewer values. */
  private static final List<Set<CqlType>> ALIKE =
      List.of(
          Set.of(NativeType.TEXT, NativeType.ASCII), Set.of(NativeType.UUID, NativeType.TIMEUUID));

  /** Something that is missing, and the statement that adds it. */
  record Step(String subject, String missing, String cql) {}

  private final Entity entity;
  private final KeyspaceSchema stored;
  private final Problems conflicts = new Problems();
  private final Map<String, Step> steps = new LinkedHashMap<>();
  private final Map<String, UserType> createdTypes = new HashMap<>();

  SchemaPlan(Entity entity, KeyspaceSchema stored) {
    this.entity = entity;
    this.stored = stored;
    TableDefinition wanted = TableDefinition.of(entity);
    TableSchema table = stored.tables().get(entity.table());
    if (table == null) {
      wanted.columns().forEach(column -> requireTypes(label(column), column.type()));
      addStep(entity.name(), "table " + entity.tableCql(), wanted.createCql());
    } else {
      compareKeys(wanted, table);
      wanted.columns().forEach(column -> compareColumn(column, table));
    }
  }

  /** What to add, each after all that it needs. */
  List<Step> steps() {
    return List.copyOf(steps.values());
  }

  /** The differences that adding cannot mend. */
  Problems conflicts() {
    return conflicts;
  }

  /** The types that the table's columns really have. */
  Map<String, CqlType> columnTypes() {
    TableSchema table = stored.table(entity.table()).orElseThrow();
    Map<String, CqlType> types = new HashMap<>();
    for (ColumnDefinition column : TableDefinition.of(entity).columns()) {
      types.put(column.name(), parse(table.column(column.name()).orElseThrow().type()));
    }
    return types;
  }

  private void compareKeys(TableDefinition wanted, TableSchema table) {
    String inClass =
        keyText(
            wanted.ofKind(Kind.PARTITION_KEY).stream().map(ColumnDefinition::name),
            wanted.ofKind(Kind.CLUSTERING).stream()
                .map(column -> ordered(column.name(), column.descending())));
    String inTable =
        keyText(
            table.partitionKey().stream().map(ColumnSchema::name),
            table.clustering().stream().map(column -> ordered(column.name(), column.descending())));
    if (!inClass.equals(inTable)) {
      conflicts.add(
          entity.name(),
          "the key of %s is %s, but the class's is %s.\nA key cannot change: map the class to a new table."
              .formatted(entity.tableCql(), inTable, inClass));
    }
  }

  private static String ordered(String name, boolean descending) {
    return descending ? name + " DESC" : name;
  }

  private static String keyText(Stream<String> rowKey, Stream<String> names) {
    return Stream.concat(Stream.of(rowKey.collect(joining(", ", "(", ")"))), names)
        .collect(joining(", ", "(", ")"));
  }

  private void compareColumn(ColumnDefinition column, TableSchema table) {
    String label = label(column);
    String name = entity.tableCql() + "." + quoteIfNeeded(column.name());
    ColumnSchema found = table.column(column.name()).orElse(null);
    if (found == null) {
      if (!isKey(column.kind())) {
        requireTypes(label, column.type());
        addStep(
            label,
            "column " + name,
            "ALTER TABLE " + entity.tableCql() + " ADD IF NOT EXISTS " + column.cql());
      }
      return;
    }
    CqlType type = parse(found.type());
    if (!fits(label, column.type(), type) || (column.type().isMultiCell() && !type.isMultiCell())) {
      conflicts.add(
          label,
          "column %s is %s, but the property is %s.\nChange the property's type, or name another column with @Column."
              .formatted(name, found.type(), describe(column)));
    } else if (found.kind() != column.kind() && !isKey(found.kind()) && !isKey(column.kind())) {
      conflicts.add(
          label,
          "column %s is %s, but the class needs it to be %s.\nName another column with @Column."
              .formatted(name, lowerCase(found.kind()), lowerCase(column.kind())));
    }
  }

  private static boolean isKey(Kind kind) {
    return kind == Kind.PARTITION_KEY || kind == Kind.CLUSTERING;
  }

  private static String lowerCase(Kind kind) {
    return kind.name().toLowerCase(Locale.ROOT);
  }

  private static String describe(ColumnDefinition column) {
    String needed = column.type().cqlName();
    Property property = column.property();
    return property == null || property.typeName().equals(needed)
        ? needed
        : property.typeName() + ", which is stored as " + needed;
  }

  /**
   * Whether values of the wanted type can be stored in the found one, once missing fields are
   * added.
   */
  private boolean fits(String label, CqlType wanted, CqlType found) {
    if (wanted instanceof UserType wantedType && found instanceof UserType foundType) {
      compareFields(label, wantedType, foundType);
      return true;
    }
    if (wanted.children().isEmpty()) {
      return wanted.equals(found)
          || ALIKE.stream().anyMatch(alike -> alike.contains(wanted) && alike.contains(found));
    }
    if (wanted instanceof CollectionType && wanted.getClass() == found.getClass()) {
      return IntStream.range(0, wanted.children().size())
          .allMatch(i -> fits(label, wanted.children().get(i), found.children().get(i)));
    }
    return wanted.equals(found);
  }

  private void compareFields(String label, UserType wanted, UserType found) {
    for (int i = 0; i < wanted.fieldNames().size(); i++) {
      String field = quoteIfNeeded(wanted.fieldNames().get(i));
      String name = qualified(found) + "." + field;
      CqlType type = wanted.fieldTypes().get(i);
      int index = found.fieldNames().indexOf(wanted.fieldNames().get(i));
      if (index < 0) {
        requireTypes(label, type);
        addStep(
            label,
            "field " + name,
            "ALTER TYPE %s ADD IF NOT EXISTS %s %s"
                .formatted(qualified(found), field, type.cqlName()));
      } else if (!fits(label, type, found.fieldTypes().get(index))) {
        conflicts.add(
            label,
            "field %s is %s, but its property is stored as %s.\nChange the property's type, or name another field with @Column or another type with @UserType."
                .formatted(name, found.fieldTypes().get(index).cqlName(), type.cqlName()));
      }
    }
  }

  /** Plans the user types inside a type, the innermost first. */
  private void requireTypes(String label, CqlType type) {
    if (!(type instanceof UserType wanted)) {
      type.children().forEach(child -> requireTypes(label, child));
    } else if (stored.userTypes().containsKey(wanted.name())) {
      compareFields(label, wanted, storedType(wanted.name()));
    } else if (createdTypes.containsKey(wanted.name())) {
      compareFields(label, wanted, createdTypes.get(wanted.name()));
    } else {
      type.children().forEach(child -> requireTypes(label, child));
      createdTypes.put(wanted.name(), wanted);
      String fields =
          IntStream.range(0, wanted.fieldNames().size())
              .mapToObj(
                  i ->
                      quoteIfNeeded(wanted.fieldNames().get(i))
                          + " "
                          + wanted.fieldTypes().get(i).cqlName())
              .collect(joining(", "));
      addStep(
          label,
          "type " + qualified(wanted),
          "CREATE TYPE IF NOT EXISTS %s (%s)".formatted(qualified(wanted), fields));
    }
  }

  private CqlType parse(String type) {
    return TypeNames.parse(type, this::storedType);
  }

  private UserType storedType(String name) {
    List<ColumnInfo> fields = requireNonNull(stored.userTypes().get(name), name);
    return new UserType(
        stored.name(),
        name,
        fields.stream().map(ColumnInfo::name).toList(),
        fields.stream().map(field -> parse(field.type())).toList(),
        false);
  }

  private String qualified(UserType type) {
    return quoteIfNeeded(entity.keyspace()) + "." + quoteIfNeeded(type.name());
  }

  private String label(ColumnDefinition column) {
    Property property = column.property();
    return property != null ? property.label() : entity.name();
  }

  private void addStep(String subject, String missing, String cql) {
    steps.putIfAbsent(missing, new Step(subject, missing, cql));
  }
}
