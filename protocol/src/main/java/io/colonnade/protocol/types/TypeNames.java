package io.colonnade.protocol.types;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Reads types as {@code system_schema} spells them: the reverse of {@link CqlType#cqlName()}. */
public final class TypeNames {
  private final String text;
  private final Function<String, UserType> userTypes;
  private int position;

  private TypeNames(String text, Function<String, UserType> userTypes) {
    this.text = text;
    this.userTypes = userTypes;
  }

  /**
   * Returns the type that the text names.
   *
   * @param userTypes gives the user type, not frozen, for an exact name
   * @throws IllegalArgumentException if the text is not a type
   */
  public static CqlType parse(String text, Function<String, UserType> userTypes) {
    TypeNames parser = new TypeNames(text, userTypes);
    CqlType type = parser.type(0);
    if (parser.position < text.length()) {
      throw parser.unexpected();
    }
    return type;
  }

  private CqlType type(int depth) {
    if (depth > TypeOptions.MAX_DEPTH) {
      throw unexpected();
    }
    if (take('\'')) {
      return ClassNames.parse(quoted('\''));
    }
    if (take('"')) {
      return userTypes.apply(quoted('"'));
    }
    String name = word();
    if (!take('<')) {
      NativeType nativeType = NativeType.named(name);
      return nativeType != null ? nativeType : userTypes.apply(name);
    }
    CqlType type = parameterized(name, type(depth + 1), depth + 1);
    expect('>');
    return type;
  }

  private CqlType parameterized(String name, CqlType first, int depth) {
    return switch (name) {
      case "frozen" -> first.freeze();
      case "list" -> new ListType(first, false);
      case "set" -> new SetType(first, false);
      case "map" -> new MapType(first, expect(',').type(depth), false);
      case "vector" -> new VectorType(first, Integer.parseInt(expect(',').word()));
      case "tuple" -> {
        List<CqlType> fields = new ArrayList<>(List.of(first));
        while (take(',')) {
          fields.add(type(depth));
        }
        yield new TupleType(fields);
      }
      default -> throw unexpected();
    };
  }

  private String word() {
    skipSpaces();
    int start = position;
    while (position < text.length() && Character.isJavaIdentifierPart(text.charAt(position))) {
      position++;
    }
    if (position == start) {
      throw unexpected();
    }
    return text.substring(start, position);
  }

  /** Reads up to the closing quote. Two quotes together stand for one. */
  private String quoted(char quote) {
    StringBuilder content = new StringBuilder();
    while (position < text.length()) {
      char next = text.charAt(position++);
      if (next == quote) {
        if (position == text.length() || text.charAt(position) != quote) {
          return content.toString();
        }
        position++;
      }
      content.append(next);
    }
    throw unexpected();
  }

  private TypeNames expect(char symbol) {
    if (!take(symbol)) {
      throw unexpected();
    }
    return this;
  }

  private boolean take(char symbol) {
    skipSpaces();
    boolean found = position < text.length() && text.charAt(position) == symbol;
    position += found ? 1 : 0;
    return found;
  }

  private void skipSpaces() {
    while (position < text.length() && text.charAt(position) == ' ') {
      position++;
    }
  }

  private IllegalArgumentException unexpected() {
    return new IllegalArgumentException("Not a CQL type, at character " + position + ": " + text);
  }
}
