package io.colonnade.node.internal.cql.term;

import static io.colonnade.protocol.error.CqlException.invalid;

import io.colonnade.node.internal.cql.value.Composites;
import io.colonnade.node.internal.data.Cell;
import io.colonnade.node.internal.data.ElementSpan;
import io.colonnade.node.internal.schema.Column;
import io.colonnade.protocol.message.QueryOptions;
import io.colonnade.protocol.types.CollectionType;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.ListType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One element of a set or map, or the slice between two keys, both included. */
final class ElementAccess implements Stored {
  private static final Term OPEN = new Term.Fixed(QueryOptions.UNSET);

  private final Expression whole;
  private final @Nullable Expression from;
  private final @Nullable Expression to;
  private final Term source;
  private final Range range;

  /** The keys that are picked. In a slice, an unset end is open. */
  private record Range(CollectionType type, Term from, Term to, boolean slice) {
    Predicate<byte[]> bind(Inputs inputs) {
      byte[] low = end(from, inputs);
      byte[] high = slice ? end(to, inputs) : low;
      CqlType keys = type.partType(0);
      return key ->
          (low == QueryOptions.UNSET || keys.compare(low, key) <= 0)
              && (high == QueryOptions.UNSET || keys.compare(key, high) <= 0);
    }

    void check(Inputs inputs) {
      end(from, inputs);
      end(slice ? to : from, inputs);
    }

    ElementSpan span(Column column, Inputs inputs) {
      byte[] low = end(from, inputs);
      byte[] high = slice ? end(to, inputs) : low;
      return ElementSpan.of(
          column, low == QueryOptions.UNSET ? null : low, high == QueryOptions.UNSET ? null : high);
    }

    private byte[] end(Term term, Inputs inputs) {
      byte[] key = slice ? term.evaluate(inputs) : term.evaluateSet(inputs, "a selected key");
      if (key == null) {
        throw invalid("The key that selects from a set or map cannot be null");
      }
      return key;
    }

    byte @Nullable [] pick(byte @Nullable [] collection, Inputs inputs) {
      Predicate<byte[]> wanted = bind(inputs);
      if (collection == null) {
        return null;
      }
      List<byte[]> parts = type.split(collection);
      List<byte[]> picked = new ArrayList<>();
      for (int i = 0; i < parts.size(); i += type.partsPerEntry()) {
        if (wanted.test(parts.get(i))) {
          picked.addAll(parts.subList(i, i + type.partsPerEntry()));
        }
      }
      if (picked.isEmpty() && (!slice || type.isMultiCell())) {
        return null;
      }
      return slice ? type.join(picked) : picked.get(picked.size() - 1);
    }
  }

  ElementAccess(
      Planning planning,
      Expression whole,
      @Nullable Expression from,
      @Nullable Expression to,
      boolean slice) {
    Selector selector = whole.select();
    if (!(selector.type() instanceof CollectionType type) || type instanceof ListType) {
      throw invalid(
          "Only sets and maps have elements to select, and "
              + whole.label()
              + " is of type "
              + selector.type());
    }
    Receiver key = new Receiver(selector.name(), type).key();
    this.whole = whole;
    this.from = from;
    this.to = to;
    this.source = selector.term();
    this.range =
        new Range(
            type,
            from == null ? OPEN : from.compile(key),
            to == null ? OPEN : to.compile(key),
            slice);
    Range keys = range;
    planning.checkBeforeReading(keys::check);
    if (whole instanceof ColumnReference reference && type.isMultiCell()) {
      Column column = reference.root();
      planning.readPart(column, inputs -> keys.span(column, inputs));
    }
  }

  boolean isSlice() {
    return range.slice;
  }

  @Override
  public CqlType exactType() {
    return range.slice ? range.type : Composites.valueType(range.type);
  }

  @Override
  public @Nullable Column root() {
    return Stored.rootOf(whole);
  }

  @Override
  public Term compile(Receiver receiver) {
    requireFit(receiver);
    Term collection = source;
    Range keys = range;
    return inputs -> keys.pick(collection.evaluate(inputs), inputs);
  }

  @Override
  public Function<Inputs, List<@Nullable Cell>> compileCells() {
    Function<Inputs, List<@Nullable Cell>> all = ((Stored) whole).compileCells();
    Range keys = range;
    if (!keys.type.isMultiCell()) {
      return all;
    }
    return inputs -> {
      Predicate<byte[]> wanted = keys.bind(inputs);
      return all.apply(inputs).stream().filter(c -> c != null && wanted.test(c.path())).toList();
    };
  }

  @Override
  public void spell(Label label) {
    label.add(whole).add("[").add(from).add(range.slice ? ".." : "").add(to).add("]");
  }
}
