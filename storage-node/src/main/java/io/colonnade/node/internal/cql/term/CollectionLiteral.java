package io.colonnade.node.internal.cql.term;

import static io.colonnade.protocol.error.CqlException.invalid;
import static io.colonnade.protocol.types.NativeType.DURATION;

import io.colonnade.node.internal.cql.value.Composites;
import io.colonnade.node.internal.cql.value.Fit;
import io.colonnade.protocol.types.CollectionType;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.ListType;
import io.colonnade.protocol.types.MapType;
import io.colonnade.protocol.types.SetType;
import io.colonnade.protocol.types.VectorType;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A list or vector in square brackets, or a set or map in braces.
 *
 * @param parts the elements, or a map's keys and values in turn
 */
record CollectionLiteral(Kind kind, List<Expression> parts, Planning planning, boolean selecting)
    implements Expression {

  enum Kind {
    LIST,
    SET,
    MAP
  }

  @Override
  public @Nullable CqlType exactType() {
    if (kind == Kind.MAP) {
      return null;
    }
    Optional<CqlType> element =
        parts.stream().map(Expression::exactType).filter(Objects::nonNull).findFirst();
    return element.map(type -> typeOf(type, type)).orElse(null);
  }

  @Override
  public @Nullable CqlType likelyType() {
    // Cassandra infers nothing from these, and a statement should not work here alone.
    if (kind == (selecting ? Kind.MAP : Kind.LIST)) {
      return null;
    }
    int step = kind == Kind.MAP ? 2 : 1;
    CqlType first = commonType(0, step);
    CqlType second = step == 1 ? first : commonType(1, step);
    return first == null || second == null ? null : typeOf(first, second);
  }

  @Override
  public int bracketedSize() {
    return selecting && kind == Kind.LIST ? parts.size() : -1;
  }

  @Override
  public Fit fit(CqlType wanted) {
    if (!hasShapeOf(wanted)) {
      return Fit.NONE;
    }
    List<CqlType> partTypes = wanted.children();
    Fit fit = parts.isEmpty() ? Fit.LOOSE : Fit.EXACT;
    for (int i = 0; i < parts.size() && fit.fits(); i++) {
      fit = fit.and(parts.get(i).fit(partTypes.get(i % partTypes.size())));
    }
    return fit;
  }

  @Override
  public Term compile(Receiver receiver) {
    CqlType type = receiver.type();
    if (!hasShapeOf(type)) {
      throw receiver.refuse(this);
    }
    List<Receiver> places =
        type instanceof VectorType vector
            ? List.of(new Receiver("value(" + receiver.name() + ")", vector.element()))
            : List.of(receiver.key(), receiver.value());
    if (kind != Kind.LIST && places.get(0).type() == DURATION) {
      throw invalid("Durations have no order, so they cannot be set elements or map keys");
    }
    int markersBefore = planning.variables().declarations();
    List<Term> terms =
        IntStream.range(0, parts.size())
            .mapToObj(i -> parts.get(i).compile(places.get(i % places.size())))
            .toList();
    if (!selecting
        && type instanceof CollectionType
        && planning.variables().declarations() > markersBefore) {
      throw invalid(
          "A collection literal cannot hold markers: bind all of "
              + receiver.name()
              + " as one value");
    }
    return Assembly.of(terms, "an element of " + receiver.name(), values -> join(type, values));
  }

  @Override
  public void spell(Label label) {
    switch (kind) {
      case LIST -> label.addAll("[", parts, "]");
      case SET -> label.addAll("{", parts, "}");
      case MAP -> label.addEntries(parts);
    }
  }

  private boolean hasShapeOf(CqlType type) {
    return switch (kind) {
      case LIST ->
          type instanceof ListType
              || (type instanceof VectorType vector && vector.dimension() == parts.size());
      case SET -> type instanceof SetType || (type instanceof MapType && parts.isEmpty());
      case MAP -> type instanceof MapType;
    };
  }

  private byte[] join(CqlType type, byte[] @Nullable [] values) {
    if (selecting && type instanceof ListType) {
      return Composites.nullableList(values);
    }
    List<byte[]> present = Stream.of(values).filter(Objects::nonNull).toList();
    if (present.size() < values.length) {
      throw invalid("A " + type + " cannot hold null");
    }
    return type instanceof VectorType vector
        ? vector.join(present)
        : Composites.collect((CollectionType) type, present);
  }

  private CqlType typeOf(CqlType first, CqlType second) {
    return switch (kind) {
      case LIST -> new ListType(first.freeze(), true);
      case SET -> new SetType(first.freeze(), true);
      case MAP -> new MapType(first.freeze(), second.freeze(), true);
    };
  }

  /** The likely type of one of the parts that all the others fit. */
  private @Nullable CqlType commonType(int start, int step) {
    Set<CqlType> types = new LinkedHashSet<>();
    for (int i = start; i < parts.size(); i += step) {
      CqlType type = parts.get(i).likelyType();
      if (type != null) {
        types.add(type);
      }
    }
    CqlType widest = types.stream().reduce((a, b) -> Fit.of(b, a).fits() ? a : b).orElse(null);
    return widest != null && types.stream().allMatch(type -> Fit.of(type, widest).fits())
        ? widest
        : null;
  }
}
