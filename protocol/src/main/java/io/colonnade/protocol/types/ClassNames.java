package io.colonnade.protocol.types;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * Types spelled as Cassandra's class names, such as {@code VectorType(FloatType , 3)} with each
 * name qualified. The protocol sends vectors that way, and version 4 sends durations that way.
 */
final class ClassNames {
  private static final String PACKAGE = "org.apache.cassandra.db.marshal.";

  private ClassNames() {}

  static String of(CqlType type) {
    if (type instanceof NativeType nativeType) {
      return PACKAGE + nativeType.className;
    }
    if (type instanceof CustomType custom) {
      return custom.className();
    }
    if (type instanceof VectorType vector) {
      return PACKAGE + "VectorType(" + of(vector.element()) + " , " + vector.dimension() + ")";
    }
    if (type instanceof UserType user) {
      StringBuilder name = new StringBuilder(PACKAGE + "UserType(");
      name.append(user.keyspace()).append(',').append(hex(user.name()));
      for (int i = 0; i < user.fieldNames().size(); i++) {
        name.append(',').append(hex(user.fieldNames().get(i)));
        name.append(':').append(of(user.fieldTypes().get(i)));
      }
      return name.append(')').toString();
    }
    // The records for lists, sets, maps and tuples are named as Cassandra's classes are.
    String opening = PACKAGE + type.getClass().getSimpleName() + "(";
    return type.children().stream().map(ClassNames::of).collect(joining(",", opening, ")"));
  }

  /** Returns the type with this name, or a {@link CustomType} if it is none that CQL can spell. */
  static CqlType parse(String className) {
    try {
      return parse(className, 0);
    } catch (IllegalArgumentException | IndexOutOfBoundsException unknown) {
      return new CustomType(className);
    }
  }

  private static CqlType parse(String text, int depth) {
    int open = text.indexOf('(');
    String name = (open < 0 ? text : text.substring(0, open)).strip().replace(PACKAGE, "");
    if (open < 0) {
      return nativeType(name);
    }
    if (depth > TypeOptions.MAX_DEPTH) {
      throw new IllegalArgumentException("nested too deeply");
    }
    List<String> arguments = splitArguments(text.substring(open + 1, text.lastIndexOf(')')));
    String first = arguments.get(0);
    int inner = depth + 1;
    return switch (name) {
      case "FrozenType", "ReversedType" -> parse(first, inner);
      case "ListType" -> new ListType(parse(first, inner), true);
      case "SetType" -> new SetType(parse(first, inner), true);
      case "MapType" -> new MapType(parse(first, inner), parse(arguments.get(1), inner), true);
      case "TupleType" -> new TupleType(arguments.stream().map(a -> parse(a, inner)).toList());
      case "VectorType" -> new VectorType(parse(first, inner), Integer.parseInt(arguments.get(1)));
      case "UserType" -> userType(arguments, inner);
      default -> throw new IllegalArgumentException(name);
    };
  }

  private static NativeType nativeType(String name) {
    for (NativeType type : NativeType.values()) {
      if (type.className.equals(name)) {
        return type;
      }
    }
    throw new IllegalArgumentException(name);
  }

  private static UserType userType(List<String> arguments, int depth) {
    List<String> names = new ArrayList<>();
    List<CqlType> types = new ArrayList<>();
    for (String field : arguments.subList(2, arguments.size())) {
      int colon = field.indexOf(':');
      names.add(unhex(field.substring(0, colon)));
      types.add(parse(field.substring(colon + 1), depth));
    }
    return new UserType(arguments.get(0), unhex(arguments.get(1)), names, types, true);
  }

  private static List<String> splitArguments(String text) {
    List<String> arguments = new ArrayList<>();
    int start = 0;
    int nesting = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      nesting += c == '(' ? 1 : c == ')' ? -1 : 0;
      if (c == ',' && nesting == 0) {
        arguments.add(text.substring(start, i).strip());
        start = i + 1;
      }
    }
    arguments.add(text.substring(start).strip());
    return arguments;
  }

  private static String hex(String name) {
    return HexFormat.of().formatHex(name.getBytes(UTF_8));
  }

  private static String unhex(String digits) {
    return new String(HexFormat.of().parseHex(digits), UTF_8);
  }
}
