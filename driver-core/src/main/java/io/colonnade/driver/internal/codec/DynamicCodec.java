package io.colonnade.driver.internal.codec;

import io.colonnade.driver.CodecException;
import io.colonnade.protocol.types.CqlType;
import org.jspecify.annotations.Nullable;

/** Writes a value by its own class, and reads a column as its usual Java type. */
final class DynamicCodec implements CellCodec<Object> {
  private record Choice(Class<?> valueClass, CellCodec<Object> codec) {}

  private final Codecs codecs;
  private final CqlType type;
  private final CellCodec<?> usual;

  // A marker nearly always sees one class. Threads may race here, since a choice is immutable.
  private @Nullable Choice last;

  DynamicCodec(Codecs codecs, CqlType type) {
    this.codecs = codecs;
    this.type = type;
    this.usual = codecs.usual(type);
  }

  @Override
  public void write(Object value, ValueBuffer out) {
    Choice choice = last;
    if (choice == null || choice.valueClass() != value.getClass()) {
      choice = choose(value);
      last = choice;
    }
    choice.codec().write(value, out);
  }

  private Choice choose(Object value) {
    Class<?> general = codecs.classOf(value, type);
    if (general == Object.class) {
      throw new CodecException("a bare Object does not convert to " + type.cqlName());
    }
    return new Choice(value.getClass(), codecs.find(type, JavaType.of(general)));
  }

  @Override
  public Object read(byte[] bytes, int offset, int length) {
    return usual.read(bytes, offset, length);
  }
}
