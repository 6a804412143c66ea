package io.colonnade.driver.internal.codec;

import io.colonnade.driver.CodecException;
import java.util.function.Function;

/** A codec for one Java type, made from the codec of another and two conversions. */
public final class ConvertingCodec<T, S> implements CellCodec<T> {
  private final CellCodec<S> stored;
  private final Function<T, S> toStored;
  private final Function<S, T> fromStored;

  public ConvertingCodec(CellCodec<S> stored, Function<T, S> toStored, Function<S, T> fromStored) {
    this.stored = stored;
    this.toStored = toStored;
    this.fromStored = fromStored;
  }

  @Override
  public void write(T value, ValueBuffer out) {
    stored.write(convert(toStored, value), out);
  }

  @Override
  public T read(byte[] bytes, int offset, int length) {
    return convert(fromStored, stored.read(bytes, offset, length));
  }

  private static <A, B> B convert(Function<A, B> conversion, A value) {
    B converted;
    try {
      converted = conversion.apply(value);
    } catch (CodecException e) {
      throw e;
    } catch (RuntimeException e) {
      throw new CodecException(
          "converting the " + value.getClass().getName() + " failed with " + e.getClass().getName(),
          e);
    }
    if (converted == null) {
      throw new CodecException("converting the " + value.getClass().getName() + " gave null");
    }
    return converted;
  }
}
