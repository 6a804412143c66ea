package io.colonnade.node.internal.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorCode;
import io.colonnade.protocol.ring.ReplicationStrategy;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.NativeType;
import io.colonnade.protocol.types.UserType;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Applies changes as the metadata log does: each through its binary form, at a rising epoch. */
final class Log {
  static final ReplicationStrategy THREE_COPIES = new ReplicationStrategy.Simple(3);

  private Schema schema = Schema.EMPTY;
  private long epoch;

  /** A log that has created the keyspace {@code shop}. */
  Log() {
    apply(new KeyspaceChange.Create("shop", false, THREE_COPIES, true, null));
  }

  Schema schema() {
    return schema;
  }

  Table table(String name) {
    return schema.requireTable("shop", name);
  }

  /**
   * Returns whether anything changed. Later changes start from the schema as a restart would load
   * it.
   */
  boolean apply(SchemaChange change) {
    SchemaChange decoded = SchemaCodec.CHANGE.fromBytes(SchemaCodec.CHANGE.toBytes(change));
    Schema next = schema.apply(decoded, ++epoch);
    assertThat(stored(next)).isEqualTo(stored(schema.apply(change, epoch)));
    boolean changed = next != schema;
    schema = SchemaCodec.SCHEMA.fromBytes(stored(next));
    assertThat(SchemaDiff.between(next, schema)).isEmpty();
    assertThat(stored(schema)).isEqualTo(stored(next));
    return changed;
  }

  void assertRefuses(SchemaChange change, ErrorCode code, String message) {
    assertThatThrownBy(() -> apply(change))
        .hasMessageContaining(message)
        .isInstanceOfSatisfying(
            CqlException.class, error -> assertThat(error.code()).isEqualTo(code));
  }

  static byte[] stored(Schema schema) {
    return SchemaCodec.SCHEMA.toBytes(schema);
  }

  /** Creates a table with the key {@code (k int, c text DESC)}, and columns v0, v1 and so on. */
  TableChange.Create createTable(String name, boolean ifNotExists, CqlType... cells) {
    List<ColumnDefinition> columns = new ArrayList<>();
    columns.add(new ColumnDefinition("k", NativeType.INT, Column.Kind.PARTITION_KEY));
    columns.add(new ColumnDefinition("c", NativeType.TEXT, Column.Kind.CLUSTERING, true));
    for (int i = 0; i < cells.length; i++) {
      columns.add(new ColumnDefinition("v" + i, cells[i], Column.Kind.REGULAR));
    }
    return new TableChange.Create(
        "shop", name, ifNotExists, new UUID(0, epoch), columns, TableOptions.DEFAULTS, null);
  }

  /** A user type as a change names it: without its fields. */
  static UserType frozen(String type) {
    return new UserType("shop", type, List.of(), List.of(), true);
  }
}
