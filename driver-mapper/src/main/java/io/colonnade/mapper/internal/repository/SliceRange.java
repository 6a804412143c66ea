package io.colonnade.mapper.internal.repository;

import io.colonnade.driver.internal.lane.Binder;
import io.colonnade.mapper.internal.model.Cell;
import io.colonnade.mapper.internal.model.WholeMillisCodec;
import io.colonnade.mapper.internal.repository.SliceQueries.Verb;
import io.colonnade.protocol.types.NativeType;
import java.util.Arrays;
import java.util.List;

/**
 * Which super columns a slice covers.
 *
 * @param key the row key and any leading names
 */
record SliceRange(Object[] key, Bound lower, Bound upper, boolean reversed, int limit) {
  static final int NO_LIMIT = Integer.MAX_VALUE;

  /** One end of a range. With no parts, the range is open at that end. */
  record Bound(Object[] parts, boolean included) {
    static final Bound OPEN = new Bound(new Object[0], true);

    /**
     * The same end in terms of what can be stored. No stored time has digits below the millisecond,
     * so a bound that has them lies just after the time that it would be cut to.
     */
    Bound storable(List<Cell> cells, boolean isUpper) {
      for (int i = 0; i < parts.length; i++) {
        if (cells.get(i).type() == NativeType.TIMESTAMP
            && parts[i] != null
            && !WholeMillisCodec.cut(parts[i]).equals(parts[i])) {
          Object[] cut = Arrays.copyOf(parts, i + 1);
          cut[i] = WholeMillisCodec.cut(parts[i]);
          return new Bound(cut, isUpper);
        }
      }
      return this;
    }
  }

  static SliceRange of(Object[] key) {
    return new SliceRange(key, Bound.OPEN, Bound.OPEN, false, NO_LIMIT);
  }

  SliceRange withLower(Bound bound) {
    return new SliceRange(key, bound, upper, reversed, limit);
  }

  SliceRange withUpper(Bound bound) {
    return new SliceRange(key, lower, bound, reversed, limit);
  }

  SliceRange reverse() {
    return new SliceRange(key, lower, upper, !reversed, limit);
  }

  SliceRange withLimit(int entities) {
    return new SliceRange(key, lower, upper, reversed, entities);
  }

  Binder bindSelect(EntityTable<?> table) {
    Binder values = bind(table, reversed ? Verb.SELECT_REVERSED : Verb.SELECT);
    values.addInt(limit);
    return values;
  }

  Binder bind(EntityTable<?> table, Verb verb) {
    Binder values =
        table
            .slices()
            .get(
                new SliceQueries.Shape(
                    verb,
                    key.length,
                    lower.parts().length,
                    lower.included(),
                    upper.parts().length,
                    upper.included()))
            .binder();
    table.keys().addParts(key, 0, values);
    table.keys().addParts(lower.parts(), key.length, values);
    table.keys().addParts(upper.parts(), key.length, values);
    return values;
  }
}
