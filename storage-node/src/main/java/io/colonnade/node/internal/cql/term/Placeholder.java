package io.colonnade.node.internal.cql.term;

import static io.colonnade.protocol.types.NativeType.COUNTER;

import io.colonnade.node.internal.cql.parse.CqlParser.MarkerContext;
import io.colonnade.node.internal.cql.value.Fit;
import io.colonnade.protocol.types.CqlType;
import org.jspecify.annotations.Nullable;

/** A bind marker, or with none, NULL. Either can be of any type. */
record Placeholder(Planning planning, @Nullable MarkerContext marker, boolean selecting)
    implements Expression {

  @Override
  public Fit fit(CqlType wanted) {
    return Fit.looseIf(marker != null || wanted != COUNTER);
  }

  @Override
  public Term compile(Receiver receiver) {
    requireFit(receiver);
    if (marker == null) {
      return new Term.Fixed(null);
    }
    if (!selecting) {
      return planning.marker(marker, receiver);
    }
    Term value = planning.marker(marker, new Receiver(SELECTION, receiver.type()));
    return inputs -> value.evaluateSet(inputs, "a marker in the selection");
  }

  @Override
  public boolean isMarker() {
    return marker != null;
  }

  @Override
  public boolean isMonotonic() {
    return true;
  }

  @Override
  public void spell(Label label) {
    label.add(marker == null ? "NULL" : "?");
  }
}
