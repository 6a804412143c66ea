package io.colonnade.node.internal.cql.modify;

import static io.colonnade.protocol.error.CqlException.invalid;

import io.colonnade.node.internal.cql.value.JsonInput;
import io.colonnade.node.internal.cql.value.Values;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.message.QueryOptions;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes the JSON of an INSERT apart, into a value for each of {@link Table#columns()}. */
record JsonRow(Table table, boolean omittedAreUnset) {
  byte[] @Nullable [] read(String json) {
    Map<String, byte @Nullable []> given =
        JsonInput.readObject(
            json,
            name -> {
              Column column = table.column(name);
              return column == null ? null : column.type();
            });
    byte[] omitted = omittedAreUnset ? QueryOptions.UNSET : null;
    return table.columns().stream()
        .map(column -> given.getOrDefault(column.name(), omitted))
        .toArray(byte[][]::new);
  }

  /** The bound values, followed by those of the columns. */
  byte[] @Nullable [] append(byte[] @Nullable [] bound, byte @Nullable [] json) {
    if (json == null || json == QueryOptions.UNSET) {
      throw invalid("The JSON of an INSERT cannot be null or unset");
    }
    byte[] @Nullable [] columns = read(Values.asText(json));
    byte[] @Nullable [] all = Arrays.copyOf(bound, bound.length + columns.length);
    System.arraycopy(columns, 0, all, bound.length, columns.length);
    return all;
  }
}
