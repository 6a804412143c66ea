package io.colonnade.node.internal.cql.admin;

import io.colonnade.node.internal.cql.statement.Execution;
import io.colonnade.protocol.message.Columns;
import java.util.List;

/**
 * Something that {@code CALL} can run. All its arguments are text.
 *
 * @param parameters their names. Those at the end may be left out if they end in {@code ?}, and the
 *     last may be repeated if it ends in {@code ...}
 */
record Procedure(String name, List<String> parameters, Columns result, Body body) {
  /** Completes the execution. It is given no null, and as many arguments as it can take. */
  @FunctionalInterface
  interface Body {
    void run(List<String> arguments, Execution execution);
  }

  boolean takes(int count) {
    return count >= parameters.stream().filter(parameter -> !parameter.endsWith("?")).count()
        && (count <= parameters.size() || parameters.get(parameters.size() - 1).endsWith("..."));
  }

  /** The name of the parameter that the argument at {@code index} is for. */
  String parameter(int index) {
    return parameters.get(Math.min(index, parameters.size() - 1)).replaceAll("\\W", "");
  }

  @Override
  public String toString() {
    return "system." + name + "(" + String.join(", ", parameters) + ")";
  }
}
