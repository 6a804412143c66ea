package io.colonnade.node.internal.cql.term;

import static io.colonnade.protocol.error.CqlException.invalid;
import static io.colonnade.protocol.types.NativeType.ASCII;
import static io.colonnade.protocol.types.NativeType.BIGINT;
import static io.colonnade.protocol.types.NativeType.BLOB;
import static io.colonnade.protocol.types.NativeType.BOOLEAN;
import static io.colonnade.protocol.types.NativeType.DATE;
import static io.colonnade.protocol.types.NativeType.DECIMAL;
import static io.colonnade.protocol.types.NativeType.DOUBLE;
import static io.colonnade.protocol.types.NativeType.DURATION;
import static io.colonnade.protocol.types.NativeType.FLOAT;
import static io.colonnade.protocol.types.NativeType.INET;
import static io.colonnade.protocol.types.NativeType.INT;
import static io.colonnade.protocol.types.NativeType.TEXT;
import static io.colonnade.protocol.types.NativeType.TIME;
import static io.colonnade.protocol.types.NativeType.TIMESTAMP;
import static io.colonnade.protocol.types.NativeType.TIMEUUID;
import static io.colonnade.protocol.types.NativeType.VARINT;

import io.colonnade.node.internal.cql.parse.CqlLexer;
import io.colonnade.node.internal.cql.parse.Names;
import io.colonnade.node.internal.cql.value.Fit;
import io.colonnade.node.internal.cql.value.NativeText;
import io.colonnade.node.internal.cql.value.Numbers;
import io.colonnade.node.internal.cql.value.Values;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.NativeType;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** A string, number, boolean, UUID, blob or duration, which its place gives a type. */
final class Literal implements Expression {
  private static final Set<NativeType> STRING_TYPES =
      EnumSet.of(ASCII, TEXT, INET, DATE, TIME, TIMESTAMP);
  private static final Set<NativeType> FRACTION_TYPES = EnumSet.of(FLOAT, DOUBLE, DECIMAL);
  private static final Set<NativeType> COUNTED_TIME_TYPES = EnumSet.of(DATE, TIME, TIMESTAMP);

  private final int kind;
  private final String text;
  private @Nullable NativeType likelyType;

  Literal(Token token) {
    this.kind = token.getType();
    this.text = kind == CqlLexer.FLOAT ? spellSpecial(token.getText()) : Names.content(token);
  }

  @Override
  public Fit fit(CqlType wanted) {
    if (!(wanted instanceof NativeType type && admits(type))) {
      return Fit.NONE;
    }
    return type == likelyType() ? Fit.EXACT : Fit.LOOSE;
  }

  @Override
  public NativeType likelyType() {
    if (likelyType == null) {
      likelyType = narrowestType();
    }
    return likelyType;
  }

  @Override
  public Term compile(Receiver receiver) {
    if (!(receiver.type() instanceof NativeType type && admits(type))) {
      throw receiver.refuse(this);
    }
    if (type == TIMESTAMP && text.equalsIgnoreCase("now")) {
      return inputs -> Values.ofLong(inputs.generator().clock().nowMillis());
    }
    try {
      return new Term.Fixed(NativeText.parse(type, type == BLOB ? "0x" + text.substring(2) : text));
    } catch (CqlException e) {
      throw invalid("Bad value for " + receiver.name() + ": " + e.getMessage());
    }
  }

  @Override
  public boolean isMonotonic() {
    return true;
  }

  @Override
  public void spell(Label label) {
    String quote = kind == CqlLexer.STRING ? "'" : "";
    label.add(quote).add(text).add(quote);
  }

  private boolean admits(NativeType type) {
    return switch (kind) {
      case CqlLexer.STRING -> STRING_TYPES.contains(type);
      case CqlLexer.INTEGER -> Numbers.TYPES.contains(type) || COUNTED_TIME_TYPES.contains(type);
      case CqlLexer.FLOAT -> FRACTION_TYPES.contains(type);
      case CqlLexer.UUID -> type == NativeType.UUID || type == TIMEUUID;
      default -> type == likelyType();
    };
  }

  private NativeType narrowestType() {
    return switch (kind) {
      case CqlLexer.STRING -> text.chars().allMatch(c -> c < 0x80) ? ASCII : TEXT;
      case CqlLexer.INTEGER -> {
        int length = NativeText.parse(VARINT, text).length;
        yield length <= Integer.BYTES ? INT : length <= Long.BYTES ? BIGINT : VARINT;
      }
      case CqlLexer.FLOAT -> fitsDouble() ? DOUBLE : DECIMAL;
      case CqlLexer.UUID -> UUID.fromString(text).version() == 1 ? TIMEUUID : NativeType.UUID;
      case CqlLexer.BOOLEAN -> BOOLEAN;
      case CqlLexer.HEX -> BLOB;
      default -> DURATION;
    };
  }

  private boolean fitsDouble() {
    return text.equals("NaN") || text.endsWith("Infinity") || Numbers.asExactDouble(text) != null;
  }

  private static String spellSpecial(String number) {
    return switch (number.toLowerCase(Locale.ROOT)) {
      case "nan", "-nan" -> "NaN";
      case "infinity" -> "Infinity";
      case "-infinity" -> "-Infinity";
      default -> number;
    };
  }
}
