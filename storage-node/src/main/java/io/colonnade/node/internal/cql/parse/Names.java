package io.colonnade.node.internal.cql.parse;

import io.colonnade.node.internal.cql.parse.CqlParser.NameContext;
import io.colonnade.node.internal.cql.parse.CqlParser.NamesContext;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;

/** Reads names and strings out of a parse tree. */
public final class Names {
  private Names() {}

  /** The name as the schema stores it: a quoted name exactly, any other in lower case. */
  public static String of(NameContext name) {
    Token token = name.getStart();
    String text = token.getText();
    return token.getType() == CqlLexer.QUOTED_NAME
        ? text.substring(1, text.length() - 1).replace("\"\"", "\"")
        : text.toLowerCase(Locale.ROOT);
  }

  /** Each name of a list in parentheses. */
  public static List<String> of(NamesContext names) {
    return names.name().stream().map(Names::of).toList();
  }

  /** What a constant says: a string without its quotes and escapes, any other as it was typed. */
  public static String content(Token constant) {
    String text = constant.getText();
    if (constant.getType() != CqlLexer.STRING) {
      return text;
    }
    return text.charAt(0) == '$'
        ? text.substring(2, text.length() - 2)
        : text.substring(1, text.length() - 1).replace("''", "'");
  }

  /** A part of the statement as it was typed, with its spaces. */
  public static String source(ParserRuleContext part) {
    Token first = part.getStart();
    return first
        .getInputStream()
        .getText(Interval.of(first.getStartIndex(), part.getStop().getStopIndex()));
  }
}
