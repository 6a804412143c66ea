package io.colonnade.node.internal.cql.modify;

import io.colonnade.node.internal.cql.parse.CqlParser.ConditionsContext;
import io.colonnade.node.internal.cql.term.Planning;
import io.colonnade.node.internal.schema.Column;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An IF clause, or its absence. */
record Conditions(Kind kind, List<Condition> tests) {
  static final Conditions NONE = new Conditions(Kind.NONE, List.of());
  static final Conditions NOT_EXISTS = new Conditions(Kind.NOT_EXISTS, List.of());

  enum Kind {
    NONE,
    EXISTS,
    NOT_EXISTS,
    COLUMNS
  }

  /** Tests of regular columns come before those of static ones, as they do in the result. */
  static Conditions of(Planning planning, @Nullable ConditionsContext clause) {
    if (clause == null) {
      return NONE;
    }
    return new Conditions(
        clause.EXISTS() != null ? Kind.EXISTS : Kind.COLUMNS,
        clause.condition().stream()
            .map(condition -> Condition.of(planning, condition))
            .sorted(Comparator.comparing(test -> test.column().isStatic()))
            .toList());
  }

  boolean isPresent() {
    return kind != Kind.NONE;
  }

  Stream<Column> columns() {
    return tests.stream().map(Condition::column);
  }
}
