package io.colonnade.node.internal.schema;

import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import java.util.Comparator;

/** One permission on one resource. */
public record Grant(Resource resource, Permission permission) implements Comparable<Grant> {
  private static final Comparator<Grant> ORDER =
      Comparator.comparing(Grant::resource).thenComparing(Grant::permission);

  @Override
  public int compareTo(Grant other) {
    return ORDER.compare(this, other);
  }

  void writeTo(BinaryWriter out) {
    resource.writeTo(out);
    out.writeEnum(permission);
  }

  static Grant readFrom(BinaryReader in) {
    return new Grant(Resource.readFrom(in), in.readEnum(Permission.values()));
  }
}
