package io.colonnade.mapper.internal.model;

import static java.util.Objects.requireNonNull;

import io.colonnade.driver.internal.codec.CellCodec;
import io.colonnade.driver.internal.codec.ValueBuffer;
import io.colonnade.protocol.types.UserType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A nested object as a user type. Fields are matched by name, so their order and extra ones do not
 * matter.
 */
final class UserTypeCodec implements CellCodec<Object> {
  private final UserType type;
  private final @Nullable Cell[] fields;
  private final Source builder;

  UserTypeCodec(Struct struct, UserType type, boolean key) {
    this.type = type;
    this.fields = new Cell[type.fieldNames().size()];
    Map<Property, Source> sources = new HashMap<>();
    for (Property property : struct.with(Role.VALUE)) {
      int index = type.fieldNames().indexOf(property.column());
      if (index < 0) {
        sources.put(property, (from, row) -> property.absent());
      } else {
        Cell cell = new Cell(property, type.fieldTypes().get(index), key);
        fields[index] = cell;
        sources.put(property, (from, row) -> cell.decode(((byte[][]) from)[index]));
      }
    }
    this.builder = struct.builder(sources::get);
  }

  /** Nulls at the end are left off, so that a key keeps its bytes when its type gains a field. */
  @Override
  public void write(Object value, ValueBuffer out) {
    int nulls = 0;
    boolean empty = true;
    for (Cell field : fields) {
      Object part = field == null ? null : field.property().get(value);
      if (field == null || part == null) {
        nulls++;
        continue;
      }
      for (; nulls > 0; nulls--) {
        out.addNull();
      }
      field.add(part, out);
      empty = false;
    }
    if (empty) {
      out.addNull();
    }
  }

  @Override
  public Object read(byte[] bytes, int offset, int length) {
    return requireNonNull(
        builder.read(type.split(Arrays.copyOfRange(bytes, offset, offset + length)), 0));
  }
}
