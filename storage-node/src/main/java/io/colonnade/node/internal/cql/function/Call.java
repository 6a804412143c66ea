package io.colonnade.node.internal.cql.function;

import static io.colonnade.protocol.error.CqlException.invalid;

import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.types.CqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call whose overload is still to be chosen.
 *
 * @param wanted the type that the call's place asks for, or null in a selection
 * @param table the table of the statement
 */
public record Call(
    String name, List<? extends Argument> arguments, @Nullable CqlType wanted, Table table) {

  void requireArguments(int fewest, int most) {
    if (arguments.size() < fewest || arguments.size() > most) {
      String count = fewest == most ? "" + most : fewest + " to " + most;
      throw invalid(name + " takes " + count + " argument(s), not " + arguments.size());
    }
  }

  /** The type of an argument that may have any type. */
  CqlType typeOf(int index) {
    return typeOf(index, null);
  }

  CqlType typeOf(int index, @Nullable CqlType fallback) {
    CqlType type = arguments.get(index).likelyType();
    if (type != null) {
      return type;
    }
    if (fallback == null) {
      throw invalid(
          "Cannot tell the type of "
              + arguments.get(index).label()
              + " in a call of "
              + name
              + ". Give it a hint, as in (int) ?");
    }
    return fallback;
  }

  CqlException wrongType(int index, String expected) {
    return invalid(name + " takes " + expected + ", not " + arguments.get(index).label());
  }
}
