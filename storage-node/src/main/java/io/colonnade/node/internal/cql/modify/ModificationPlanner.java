package io.colonnade.node.internal.cql.modify;

import static io.colonnade.protocol.error.CqlException.invalid;
import static io.colonnade.protocol.types.NativeType.TEXT;
import static java.util.stream.Collectors.joining;

import io.colonnade.node.internal.cql.modify.Modification.Reach;
import io.colonnade.node.internal.cql.parse.CqlParser.DeleteContext;
import io.colonnade.node.internal.cql.parse.CqlParser.ExpressionContext;
import io.colonnade.node.internal.cql.parse.CqlParser.InsertContext;
import io.colonnade.node.internal.cql.parse.CqlParser.ModificationContext;
import io.colonnade.node.internal.cql.parse.CqlParser.NameContext;
import io.colonnade.node.internal.cql.parse.CqlParser.QualifiedNameContext;
import io.colonnade.node.internal.cql.parse.CqlParser.UpdateContext;
import io.colonnade.node.internal.cql.parse.CqlParser.UsingContext;
import io.colonnade.node.internal.cql.parse.Names;
import io.colonnade.node.internal.cql.term.Planning;
import io.colonnade.node.internal.cql.term.Receiver;
import io.colonnade.node.internal.cql.term.Term;
import io.colonnade.node.internal.cql.where.Where;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.node.internal.schema.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Checks an INSERT, UPDATE or DELETE against its table. */
public final class ModificationPlanner {
  private final Planning planning;
  private final Table table;
  private UnaryOperator<byte[] @Nullable []> values = bound -> bound;

  private ModificationPlanner(Planning planning) {
    this.planning = planning;
    this.table = planning.table();
  }

  /** The table that a statement changes. */
  public static QualifiedNameContext target(ModificationContext statement) {
    return statement
        .getRuleContext(ParserRuleContext.class, 0)
        .getRuleContext(QualifiedNameContext.class, 0);
  }

  public static Modification plan(Planning planning, ModificationContext statement) {
    ModificationPlanner planner = new ModificationPlanner(planning);
    if (statement.insert() != null) {
      return planner.insert(statement.insert());
    }
    return statement.update() != null
        ? planner.update(statement.update())
        : planner.delete(statement.delete());
  }

  private Modification insert(InsertContext insert) {
    if (table.isCounter()) {
      throw invalid("Table " + table + " has counters, which only UPDATE can change");
    }
    Map<Column, Term> key = new LinkedHashMap<>();
    List<Operation> operations = new ArrayList<>();
    (insert.JSON() == null ? listed(insert) : json(insert))
        .forEach(
            (column, term) -> {
              if (column.isPrimaryKey()) {
                key.put(column, term);
              } else {
                operations.add(Operation.set(column, term));
              }
            });
    Conditions conditions = insert.ifNotExists() == null ? Conditions.NONE : Conditions.NOT_EXISTS;
    Where where = Where.equalities(table, key);
    boolean onlyStatics =
        !where.restricts(Column.Kind.CLUSTERING) && isStatic(operations, conditions);
    Reach reach = onlyStatics ? Reach.STATICS : Reach.ROWS;
    return finish(reach, true, where, operations, conditions, attributes(insert.using()));
  }

  private Map<Column, Term> listed(InsertContext insert) {
    List<NameContext> names = insert.names().name();
    List<ExpressionContext> items = insert.expressions().expression();
    if (names.size() != items.size()) {
      throw invalid("The INSERT has " + names.size() + " columns but " + items.size() + " values");
    }
    Map<Column, Term> terms = new LinkedHashMap<>();
    for (int i = 0; i < names.size(); i++) {
      Column column = planning.column(names.get(i));
      if (terms.put(column, planning.value(items.get(i), Receiver.of(column))) != null) {
        throw invalid("The INSERT names column " + column.name() + " twice");
      }
    }
    return terms;
  }

  /** The JSON is taken apart once for each run, into a value for each column after those bound. */
  private Map<Column, Term> json(InsertContext insert) {
    JsonRow row = new JsonRow(table, insert.UNSET() != null);
    int first = planning.variables().count();
    if (insert.marker() == null) {
      byte[] @Nullable [] fixed = row.read(Names.content(insert.STRING().getSymbol()));
      return termsByColumn(i -> new Term.Fixed(fixed[i]));
    }
    planning.marker(insert.marker(), new Receiver("[json]", TEXT));
    int marker = insert.marker().index;
    values = bound -> row.append(bound, bound[marker]);
    return termsByColumn(i -> inputs -> inputs.value(first + i));
  }

  private Map<Column, Term> termsByColumn(IntFunction<Term> termAt) {
    Map<Column, Term> terms = new LinkedHashMap<>();
    table.columns().forEach(column -> terms.put(column, termAt.apply(terms.size())));
    return terms;
  }

  private Modification update(UpdateContext update) {
    Attributes attributes = attributes(update.using());
    List<Operation> operations = Assignments.ofUpdate(planning, update);
    Where where = Where.of(planning, update.where());
    Conditions conditions = Conditions.of(planning, update.conditions());
    Reach reach = isStatic(operations, conditions) ? Reach.STATICS : Reach.ROWS;
    return finish(reach, false, where, operations, conditions, attributes);
  }

  private Modification delete(DeleteContext delete) {
    Term timestamp =
        delete.integer() == null
            ? null
            : planning.value(delete.integer(), Attributes.TIMESTAMP_PLACE);
    List<Operation> operations = Assignments.ofDelete(planning, delete);
    Where where = Where.of(planning, delete.where());
    Conditions conditions = Conditions.of(planning, delete.conditions());
    Reach reach;
    if (!operations.isEmpty()) {
      reach = isStatic(operations, conditions) ? Reach.STATICS : Reach.ROWS;
    } else if (!where.restricts(Column.Kind.CLUSTERING)) {
      reach = Reach.DELETE_PARTITION;
    } else {
      reach = where.namesRows() ? Reach.DELETE_ROWS : Reach.DELETE_RANGES;
    }
    if (conditions.isPresent() && !where.namesRows() && reach != Reach.STATICS) {
      throw invalid("A DELETE with IF must name one row, unless it concerns static columns only");
    }
    return finish(reach, false, where, operations, conditions, new Attributes(timestamp, null, 0));
  }

  private Modification finish(
      Reach reach,
      boolean marksRow,
      Where where,
      List<Operation> operations,
      Conditions conditions,
      Attributes attributes) {
    checkKey(where, reach);
    if (reach == Reach.STATICS && where.restricts(Column.Kind.CLUSTERING)) {
      throw invalid(
          "The statement concerns static columns only, so it takes no clustering columns");
    }
    checkAttributes(attributes, conditions);
    return new Modification(
        table,
        reach,
        marksRow,
        where,
        operations.stream().filter(operation -> !operation.column().isStatic()).toList(),
        operations.stream().filter(operation -> operation.column().isStatic()).toList(),
        conditions,
        attributes,
        operations.stream().anyMatch(Operation::readsFirst),
        values);
  }

  private void checkKey(Where where, Reach reach) {
    if (where.usesToken() || !where.namesPartitions()) {
      throw invalid(
          "A write needs = or IN on the whole partition key: " + names(table.partitionKey()));
    }
    if (!where.filteredColumns().isEmpty()) {
      throw invalid(
          "A write finds rows by the primary key alone, in its order, so it cannot restrict "
              + names(where.filteredColumns())
              + " here");
    }
    if (reach == Reach.ROWS && !where.namesRows()) {
      throw invalid(
          "This write needs = or IN on every clustering column: " + names(table.clustering()));
    }
  }

  private void checkAttributes(Attributes attributes, Conditions conditions) {
    if (table.isCounter()
        && (conditions.isPresent()
            || attributes.timestampTerm() != null
            || attributes.ttlTerm() != null)) {
      throw invalid("A change to counters takes no IF, TIMESTAMP or TTL");
    }
    if (conditions.isPresent() && attributes.timestampTerm() != null) {
      throw invalid(
          "A conditional write takes its timestamp from its turn, so it cannot be given one");
    }
  }

  private Attributes attributes(@Nullable UsingContext using) {
    return Attributes.of(using, planning::value, table.defaultTtlSeconds());
  }

  /** Whether there are columns changed or tested, and all are static. */
  private static boolean isStatic(List<Operation> operations, Conditions conditions) {
    List<Column> columns =
        Stream.concat(operations.stream().map(Operation::column), conditions.columns()).toList();
    return !columns.isEmpty() && columns.stream().allMatch(Column::isStatic);
  }

  private static String names(List<Column> columns) {
    return columns.stream().map(Column::name).collect(joining(", "));
  }
}
