package io.colonnade.mapper.internal.model;

import com.google.common.base.Suppliers;
import com.google.common.reflect.TypeToken;
import io.colonnade.driver.CodecException;
import io.colonnade.driver.internal.codec.Codecs;
import io.colonnade.mapper.Converter;
import io.colonnade.mapper.JsonFormat;
import io.colonnade.mapper.MappingException;
import java.io.IOException;
import java.lang.reflect.Type;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The ways to store a value that one mapper was given: codecs, converters and a JSON format. */
public final class Conversions {
  private final Codecs codecs;
  private final List<Converter<?, ?>> converters;
  private final Supplier<JsonFormat> json;

  /** Of two converters for one type the later wins. */
  public Conversions(Codecs codecs, List<Converter<?, ?>> converters, @Nullable JsonFormat json) {
    this.codecs = codecs;
    this.converters = List.copyOf(converters);
    this.json = json != null ? () -> json : Suppliers.memoize(() -> JacksonFormat.standard());
    for (Converter<?, ?> converter : converters) {
      if (applicationType(converter).getRawType() == Object.class) {
        throw new MappingException(
            "The converter %s does not say which type it converts. Implement Converter<A, S> with both types named."
                .formatted(converter.getClass().getName()));
      }
    }
  }

  Codecs codecs() {
    return codecs;
  }

  /** The converter that was registered for a type, if any. */
  @Nullable Converter<?, ?> converterFor(TypeToken<?> type) {
    return converters.stream()
        .filter(converter -> converts(converter, type))
        .reduce((first, later) -> later)
        .orElse(null);
  }

  static boolean converts(Converter<?, ?> converter, TypeToken<?> type) {
    TypeToken<?> converted = applicationType(converter);
    return converted.getRawType() == type.getRawType() && type.isSubtypeOf(converted);
  }

  static TypeToken<?> applicationType(Converter<?, ?> converter) {
    return Generics.argument(TypeToken.of(converter.getClass()), Converter.class, 0);
  }

  static TypeToken<?> storedType(Converter<?, ?> converter) {
    return Generics.argument(TypeToken.of(converter.getClass()), Converter.class, 1);
  }

  /** A converter made of two functions. */
  static Converter<Object, Object> of(
      UnaryOperator<Object> toStored, UnaryOperator<Object> fromStored) {
    return new Converter<>() {
      @Override
      public Object toStored(Object value) {
        return toStored.apply(value);
      }

      @Override
      public Object fromStored(Object stored) {
        return fromStored.apply(stored);
      }
    };
  }

  /** Converts values of the type to and from JSON text. */
  Converter<Object, Object> asJson(Type type) {
    JsonFormat format = json.get();
    return of(
        value -> unchecked(() -> format.write(value, type)),
        text -> unchecked(() -> format.read((String) text, type)));
  }

  private static Object unchecked(JsonCall call) {
    Object result;
    try {
      result = call.run();
    } catch (IOException e) {
      throw new CodecException("converting JSON failed with " + e.getClass().getName(), e);
    }
    if (result == null) {
      throw new CodecException("the JSON is the word null; store an absent value as a null column");
    }
    return result;
  }

  private interface JsonCall {
    @Nullable Object run() throws IOException;
  }
}
