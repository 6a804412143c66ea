package io.colonnade.mapper.internal.read;

import com.google.common.reflect.TypeToken;
import io.colonnade.mapper.internal.model.Conversions;
import io.colonnade.mapper.internal.model.Entity;
import io.colonnade.mapper.internal.model.Names;
import io.colonnade.mapper.internal.model.Problems;
import io.colonnade.mapper.internal.model.Property;
import io.colonnade.mapper.internal.model.Role;
import io.colonnade.mapper.internal.model.Source;
import io.colonnade.mapper.internal.model.Struct;
import io.colonnade.mapper.internal.model.Structs;
import java.util.List;
import java.util.function.Function;

/** Makes the {@link Decoder} for an entity, for its key, or for any other class. */
public final class Decoders {
  private Decoders() {}

  /** Decodes an entity: from one row, or from a whole page if it is joined. */
  public static <T> Decoder<T> ofEntity(Entity entity) {
    return decoder(
        entity.struct().javaType(), entity.runsUserCode(), binding -> binding.entity(entity));
  }

  /** Decodes the values of an entity's key. */
  public static Decoder<List<Object>> ofKey(Entity entity) {
    return decoder(
        entity.struct().javaType(),
        entity.runsUserCode(),
        binding -> binding.list(entity.fullKey()));
  }

  /**
   * Decodes a class whose properties are matched to columns by name, or a single value from the
   * only column.
   */
  public static <T> Decoder<T> ofType(TypeToken<?> type, Conversions conversions) {
    Problems problems = new Problems();
    Structs structs = new Structs(conversions, problems);
    Class<?> raw = type.getRawType();
    if (structs.isSingleValue(type)) {
      Property value = structs.value(Names.simple(type), "1", type.wrap());
      problems.throwIfAny(raw);
      return decoder(raw, value.runsUserCode(), binding -> binding.single(value));
    }
    Struct struct = structs.of(type);
    struct
        .with(Role.SUPER_COLUMNS)
        .forEach(
            map ->
                problems.add(
                    map.label(), "super columns are read only through the class's repository."));
    problems.throwIfAny(raw);
    return decoder(raw, struct.runsUserCode(), binding -> struct.builder(binding::column));
  }

  private static <T> Decoder<T> decoder(
      Class<?> type, boolean runsUserCode, Function<Binding, Source> bind) {
    return new Decoder<>(
        layout -> {
          Problems problems = new Problems();
          Source source = bind.apply(new Binding(layout, problems));
          problems.throwIfAny(type);
          return source;
        },
        runsUserCode);
  }
}
