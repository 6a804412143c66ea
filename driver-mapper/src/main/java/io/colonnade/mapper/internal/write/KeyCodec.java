package io.colonnade.mapper.internal.write;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.colonnade.driver.internal.codec.ValueBuffer;
import io.colonnade.mapper.MappingException;
import io.colonnade.mapper.internal.model.Cell;
import io.colonnade.mapper.internal.model.Property;
import io.colonnade.protocol.types.CqlType;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Encodes a key as its cells, one after another: the form in which a statement binds it. */
public final class KeyCodec {
  private static final int USUAL_BYTES = 32;

  private final String owner;
  private final List<Cell> cells;

  KeyCodec(String owner, List<Property> parts, Map<String, CqlType> types) {
    this.owner = owner;
    this.cells =
        parts.stream()
            .map(part -> new Cell(part, requireNonNull(types.get(part.column())), true))
            .toList();
  }

  public List<Cell> cells() {
    return cells;
  }

  /** Binds the key of an object. */
  public void add(Object entity, ValueBuffer out) {
    for (int i = 0; i < cells.size(); i++) {
      Cell cell = cells.get(i);
      cell.add(notNull(cell, cell.property().get(entity)), out);
    }
  }

  /** The key of an object. */
  public byte[] of(Object entity) {
    ValueBuffer out = new ValueBuffer(USUAL_BYTES);
    add(entity, out);
    return out.toByteArray();
  }

  /** Binds a whole key that a caller gave. */
  public void addGiven(@Nullable Object @Nullable [] key, ValueBuffer out) {
    // Java passes a lone null as the array itself.
    @Nullable Object[] parts = key == null ? new Object[1] : key;
    if (parts.length != cells.size()) {
      throw new MappingException(
          "The key of %s is %s, but %d values were given."
              .formatted(owner, describe(cells.size()), parts.length));
    }
    addParts(parts, 0, out);
  }

  /** A whole key that a caller gave. */
  public byte[] ofGiven(@Nullable Object @Nullable [] key) {
    ValueBuffer out = new ValueBuffer(USUAL_BYTES);
    addGiven(key, out);
    return out.toByteArray();
  }

  /** A whole key that a caller gave as one object, which is a list if the key has several parts. */
  public byte[] ofPacked(@Nullable Object key) {
    return ofGiven(
        cells.size() > 1 && key instanceof List<?> parts ? parts.toArray() : new Object[] {key});
  }

  /** Binds consecutive parts of a key, of which the first has the given position. */
  public void addParts(@Nullable Object[] parts, int position, ValueBuffer out) {
    for (int i = 0; i < parts.length; i++) {
      Cell cell = cells.get(position + i);
      cell.addGiven(notNull(cell, parts[i]), out);
    }
  }

  /** The names of the leading parts, for messages. */
  public String describe(int parts) {
    return cells.stream()
        .limit(parts)
        .map(cell -> cell.property().name())
        .collect(joining(", ", "(", ")"));
  }

  /** Orders encoded keys as the server does, for which different bytes can be equal. */
  int compare(byte[] left, byte[] right) {
    ByteBuffer a = ByteBuffer.wrap(left);
    ByteBuffer b = ByteBuffer.wrap(right);
    for (Cell cell : cells) {
      int order = cell.type().compare(nextPart(a), nextPart(b));
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }

  private static byte[] nextPart(ByteBuffer key) {
    byte[] part = new byte[key.getInt()];
    key.get(part);
    return part;
  }

  private static Object notNull(Cell cell, @Nullable Object part) {
    if (part == null) {
      throw new MappingException(
          cell.property().label() + " is part of a key, and cannot be null.");
    }
    return part;
  }
}
