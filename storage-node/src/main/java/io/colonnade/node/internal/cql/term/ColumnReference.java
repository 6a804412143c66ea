package io.colonnade.node.internal.cql.term;

import static java.util.Objects.requireNonNull;

import io.colonnade.node.internal.data.Cell;
import io.colonnade.node.internal.data.Row;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.UserType;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A column in a selection. It is looked up late, because the same text can name a field. */
record ColumnReference(Planning planning, String name) implements Stored {
  @Override
  public Column root() {
    return planning.column(name);
  }

  @Override
  public CqlType exactType() {
    return root().type();
  }

  @Override
  public Term compile(Receiver receiver) {
    requireFit(receiver);
    Column column = root();
    planning.read(column);
    return inputs -> {
      RowView row = inputs.row();
      return row == null ? null : row.value(column);
    };
  }

  @Override
  public Function<Inputs, List<@Nullable Cell>> compileCells() {
    Column column = root();
    return inputs -> {
      Row row = requireNonNull(inputs.row()).holder(column);
      if (!column.isMultiCell()) {
        return Collections.singletonList(row.cell(column));
      }
      return column.type() instanceof UserType user
          ? Elements.byField(user, row.elements(column))
          : Collections.unmodifiableList(row.elements(column));
    };
  }

  @Override
  public void spell(Label label) {
    label.add(name);
  }

  @Override
  public boolean isMonotonic() {
    return true;
  }

  @Override
  public Selector select() {
    Column column = root();
    return new Selector(name, column.type(), compile(Receiver.of(column)), column, true);
  }
}
