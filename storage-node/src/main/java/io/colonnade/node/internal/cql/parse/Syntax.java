package io.colonnade.node.internal.cql.parse;

import static io.colonnade.protocol.error.CqlException.invalid;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.colonnade.node.internal.cql.parse.CqlParser.RootContext;
import io.colonnade.protocol.error.CqlException;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** Parses statements, in time and memory that are linear in their length and bounded. */
public final class Syntax {
  public static final int MAX_CHARACTERS = 16 * 1024 * 1024;
  public static final int MAX_TOKENS = 262_144;
  public static final int MAX_NESTING = 64;

  /** One level of brackets takes up to five rules, and the statement around them a few more. */
  private static final int MAX_RULE_DEPTH = 5 * MAX_NESTING + 16;

  private static final int MAX_LISTED_ALTERNATIVES = 6;
  public static final int MAX_QUOTED_CHARACTERS = 40;

  private Syntax() {}

  /**
   * Parses one statement.
   *
   * @throws CqlException a syntax error that gives the position, or an invalid request that names
   *     the limit that the statement is over
   */
  public static RootContext parse(String cql) {
    if (cql.length() > MAX_CHARACTERS) {
      throw invalid(
          "The statement has " + cql.length() + " characters; the limit is " + MAX_CHARACTERS);
    }
    List<Token> tokens = tokens(cql);
    try {
      return new BoundedParser(tokens, PredictionMode.SLL).root();
    } catch (ParseCancellationException undecided) {
      // The quick mode can refuse valid input, so only the full one may call it an error.
      return parseFully(tokens);
    }
  }

  /** A syntax error at a part of the statement that the grammar admits but its place does not. */
  public static CqlException error(ParserRuleContext part, String problem) {
    return error(part.getStart(), problem);
  }

  /** The refusal of a statement that nests deeper than {@link #MAX_NESTING} at this token. */
  public static CqlException tooDeep(Token token) {
    return error(token, "the statement nests more than " + MAX_NESTING + " levels deep");
  }

  /** Text cut to a length that suits an error message. */
  public static String abbreviate(String text) {
    return text.length() <= MAX_QUOTED_CHARACTERS
        ? text
        : text.substring(0, MAX_QUOTED_CHARACTERS) + "...";
  }

  private static List<Token> tokens(String cql) {
    CqlLexer lexer = new CqlLexer(CharStreams.fromString(cql));
    lexer.removeErrorListeners();
    List<Token> tokens = new ArrayList<>();
    Token token;
    do {
      token = lexer.nextToken();
      tokens.add(token);
      if (token.getType() == CqlLexer.STRAY) {
        throw error(token, describeStray(token.getText()));
      }
      if (tokens.size() > MAX_TOKENS) {
        throw invalid(
            "The statement has more than "
                + MAX_TOKENS
                + " words and symbols. Bind large collections as values, or split the statement.");
      }
    } while (token.getType() != Token.EOF);
    return tokens;
  }

  private static String describeStray(String text) {
    return switch (text) {
      case "'", "$" -> "this string is never closed";
      case "\"" -> "this quoted name is never closed";
      case "\"\"" -> "a name cannot be empty";
      case "--", "//" -> "this comment needs a line break after it";
      case "/*" -> "this comment is never closed";
      default ->
          String.format("the character %s (U+%04X) is not part of CQL", text, text.codePointAt(0));
    };
  }

  private static RootContext parseFully(List<Token> tokens) {
    CqlParser parser = new BoundedParser(tokens, PredictionMode.LL);
    try {
      return parser.root();
    } catch (ParseCancellationException e) {
      RecognitionException cause = (RecognitionException) requireNonNull(e.getCause());
      Token found = cause.getOffendingToken();
      String problem =
          found.getType() == Token.EOF
              ? "the statement ends too soon"
              : "did not expect '" + abbreviate(found.getText()) + "'";
      throw error(found, problem + expected(cause));
    }
  }

  private static String expected(RecognitionException cause) {
    if (cause instanceof NoViableAltException) {
      return "";
    }
    IntervalSet types = cause.getExpectedTokens();
    if (types.size() > MAX_LISTED_ALTERNATIVES) {
      return "";
    }
    return types.toList().stream()
        .map(type -> type == Token.EOF ? "the end" : CqlLexer.VOCABULARY.getDisplayName(type))
        .collect(joining(" or ", "; expected ", ""));
  }

  private static CqlException error(Token token, String problem) {
    int column = token.getCharPositionInLine() + 1;
    return CqlException.syntax("Line " + token.getLine() + ", column " + column + ": " + problem);
  }

  /** Stops at the first error, and long before the stack runs out. */
  private static final class BoundedParser extends CqlParser {
    private int depth;

    BoundedParser(List<Token> tokens, PredictionMode mode) {
      super(new CommonTokenStream(new ListTokenSource(tokens)));
      removeErrorListeners();
      setErrorHandler(new BailErrorStrategy());
      getInterpreter().setPredictionMode(mode);
    }

    @Override
    public void enterRule(ParserRuleContext context, int state, int ruleIndex) {
      if (++depth > MAX_RULE_DEPTH) {
        throw tooDeep(getCurrentToken());
      }
      super.enterRule(context, state, ruleIndex);
    }

    @Override
    public void exitRule() {
      depth--;
      super.exitRule();
    }
  }
}
