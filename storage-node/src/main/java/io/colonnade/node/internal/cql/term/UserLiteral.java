package io.colonnade.node.internal.cql.term;

import io.colonnade.node.internal.cql.value.Fit;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.UserType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value of a user type, as in <code>{street: 'Main', number: 1}</code>.
 *
 * @param parts field names and their values in turn
 * @param asMap in a selection, the same text read as a map whose keys are columns
 */
record UserLiteral(List<Expression> parts, @Nullable Expression asMap) implements Expression {
  @Override
  public Fit fit(CqlType wanted) {
    if (!(wanted instanceof UserType user)) {
      return asMap == null ? Fit.NONE : asMap.fit(wanted);
    }
    boolean fits = true;
    for (int i = 0; i < parts.size() && fits; i += 2) {
      int index = user.fieldNames().indexOf(fieldName(i));
      // An unknown field gets a better message when the value is compiled.
      fits = index < 0 || parts.get(i + 1).fit(user.fieldTypes().get(index)).fits();
    }
    return Fit.looseIf(fits);
  }

  @Override
  public Term compile(Receiver receiver) {
    if (!(receiver.type() instanceof UserType user)) {
      if (asMap == null) {
        throw receiver.refuse(this);
      }
      return asMap.compile(receiver);
    }
    List<Term> fields =
        new ArrayList<>(Collections.nCopies(user.fieldTypes().size(), new Term.Fixed(null)));
    for (int i = 0; i < parts.size(); i += 2) {
      int index = receiver.fieldIndex(fieldName(i));
      fields.set(index, parts.get(i + 1).compile(receiver.field(index)));
    }
    return Assembly.of(fields, "a field of " + receiver.name(), user::join);
  }

  @Override
  public void spell(Label label) {
    label.addEntries(parts);
  }

  private String fieldName(int index) {
    return ((ColumnReference) parts.get(index)).name();
  }
}
