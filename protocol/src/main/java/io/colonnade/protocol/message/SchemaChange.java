package io.colonnade.protocol.message;

import io.colonnade.protocol.bytes.WireReader;
import io.colonnade.protocol.bytes.WireWriter;
import java.util.List;

/**
 * What changed in the schema, as both a result and an event tell it.
 *
 * @param name empty if the target is the keyspace itself
 * @param argumentTypes empty unless the target is a function or an aggregate
 */
public record SchemaChange(
    Kind kind, Target target, String keyspace, String name, List<String> argumentTypes) {

  /** What happened. The names are those on the wire. */
  public enum Kind {
    CREATED,
    UPDATED,
    DROPPED
  }

  /** What it happened to. The names are those on the wire. */
  public enum Target {
    KEYSPACE,
    TABLE,
    TYPE,
    FUNCTION,
    AGGREGATE;

    private boolean hasArguments() {
      return this == FUNCTION || this == AGGREGATE;
    }
  }

  public SchemaChange(Kind kind, Target target, String keyspace, String name) {
    this(kind, target, keyspace, name, List.of());
  }

  static SchemaChange read(WireReader in) {
    Kind kind = in.readName(Kind.class);
    Target target = in.readName(Target.class);
    return new SchemaChange(
        kind,
        target,
        in.readString(),
        target == Target.KEYSPACE ? "" : in.readString(),
        target.hasArguments() ? in.readStringList() : List.of());
  }

  void write(WireWriter out) {
    out.writeString(kind.name()).writeString(target.name()).writeString(keyspace);
    if (target != Target.KEYSPACE) {
      out.writeString(name);
    }
    if (target.hasArguments()) {
      out.writeStringList(argumentTypes);
    }
  }
}
