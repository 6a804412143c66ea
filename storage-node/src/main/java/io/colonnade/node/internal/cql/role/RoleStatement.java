package io.colonnade.node.internal.cql.role;

import io.colonnade.node.internal.cql.statement.Access;
import io.colonnade.node.internal.cql.statement.Execution;
import io.colonnade.node.internal.cql.statement.Statement;
import io.colonnade.protocol.error.CqlException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** A role statement as its two steps. Without authentication there are no roles to act as. */
record RoleStatement(Consumer<Access> authorization, BiConsumer<Execution, String> action)
    implements Statement {

  @Override
  public void authorize(Access access) {
    authorization.accept(access);
  }

  @Override
  public void execute(Execution execution) {
    String caller = execution.client().role();
    if (caller == null) {
      throw CqlException.unauthorized(
          "Roles and permissions need a client that has logged in, but this node runs without authentication");
    }
    action.accept(execution, caller);
  }
}
