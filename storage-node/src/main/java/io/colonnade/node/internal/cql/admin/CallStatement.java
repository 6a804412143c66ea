package io.colonnade.node.internal.cql.admin;

import io.colonnade.node.internal.cql.parse.CqlParser.ArgumentContext;
import io.colonnade.node.internal.cql.parse.CqlParser.MarkerContext;
import io.colonnade.node.internal.cql.parse.Names;
import io.colonnade.node.internal.cql.statement.Access;
import io.colonnade.node.internal.cql.statement.Execution;
import io.colonnade.node.internal.cql.statement.Statement;
import io.colonnade.node.internal.cql.value.Values;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.message.ColumnSpec;
import io.colonnade.protocol.message.Columns;
import io.colonnade.protocol.message.QueryOptions;
import io.colonnade.protocol.types.NativeType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@code CALL}, which only superusers may run. */
final class CallStatement implements Statement {
  private final Procedure procedure;
  private final List<ArgumentContext> arguments;
  private final Columns variables;

  CallStatement(Procedure procedure, List<ArgumentContext> arguments) {
    this.procedure = procedure;
    this.arguments = arguments;
    if (!procedure.takes(arguments.size())) {
      throw wrongArguments();
    }
    List<ColumnSpec> markers = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      MarkerContext marker = arguments.get(i).marker();
      if (marker != null) {
        String name = marker.name() != null ? Names.of(marker.name()) : procedure.parameter(i);
        markers.add(new ColumnSpec("system", procedure.name(), name, NativeType.TEXT));
      }
    }
    this.variables = new Columns(markers);
  }

  @Override
  public Columns variables() {
    return variables;
  }

  @Override
  public Columns resultColumns() {
    return procedure.result();
  }

  @Override
  public void authorize(Access access) {
    if (!access.roles().isSuperuser(access.role())) {
      throw CqlException.unauthorized(
          "Role "
              + access.role()
              + " is not a superuser, and so cannot call system."
              + procedure.name());
    }
  }

  /** Nulls at the end count as arguments left out. */
  @Override
  public void execute(Execution execution) {
    List<String> given = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      String text = text(arguments.get(i), execution);
      if (text != null) {
        if (given.size() < i) {
          throw wrongArguments();
        }
        given.add(text);
      }
    }
    if (!procedure.takes(given.size())) {
      throw wrongArguments();
    }
    procedure.body().run(given, execution);
  }

  private static @Nullable String text(ArgumentContext argument, Execution execution) {
    if (argument.marker() == null) {
      return argument.constant() == null ? null : Names.content(argument.getStart());
    }
    byte[] value = execution.values()[argument.marker().index];
    return value == null || value == QueryOptions.UNSET ? null : Values.asText(value);
  }

  private CqlException wrongArguments() {
    return CqlException.invalid("The arguments do not fit " + procedure);
  }
}
