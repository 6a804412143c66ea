package io.colonnade.node.internal.cql.term;

import io.colonnade.node.internal.cql.parse.Syntax;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The text of an expression, up to a length. What lies beyond is never even visited. */
final class Label {
  private final StringBuilder text = new StringBuilder();
  private final int maxLength;

  private Label(int maxLength) {
    this.maxLength = maxLength;
  }

  /** Enough to recognize it in an error. */
  static String brief(Expression expression) {
    return Syntax.abbreviate(
        new Label(2 * Syntax.MAX_QUOTED_CHARACTERS).add(expression).text.toString());
  }

  /** As much as the protocol has room for in the name of a result column. */
  static String full(Expression expression) {
    return new Label(0xFFFF).add(expression).text.toString();
  }

  Label add(String part) {
    text.append(part, 0, Math.min(part.length(), maxLength - text.length()));
    return this;
  }

  Label add(@Nullable Expression expression) {
    if (expression != null && text.length() < maxLength) {
      expression.spell(this);
    }
    return this;
  }

  Label addAll(String open, List<Expression> items, String close) {
    return addSeparated(open, items, ", ", close);
  }

  /** Adds keys and values, which come in turn. */
  Label addEntries(List<Expression> parts) {
    return addSeparated("{", parts, ": ", "}");
  }

  private Label addSeparated(String open, List<Expression> items, String afterEven, String close) {
    add(open);
    for (int i = 0; i < items.size() && text.length() < maxLength; i++) {
      add(i == 0 ? "" : i % 2 == 1 ? afterEven : ", ").add(items.get(i));
    }
    return add(close);
  }
}
