package io.colonnade.node.internal.cql.parse;

import static io.colonnade.protocol.error.CqlException.invalid;
import static io.colonnade.protocol.types.NativeType.COUNTER;
import static io.colonnade.protocol.types.NativeType.DURATION;

import io.colonnade.node.internal.cql.parse.CqlParser.FrozenTypeContext;
import io.colonnade.node.internal.cql.parse.CqlParser.ListTypeContext;
import io.colonnade.node.internal.cql.parse.CqlParser.MapTypeContext;
import io.colonnade.node.internal.cql.parse.CqlParser.NamedTypeContext;
import io.colonnade.node.internal.cql.parse.CqlParser.QualifiedNameContext;
import io.colonnade.node.internal.cql.parse.CqlParser.SetTypeContext;
import io.colonnade.node.internal.cql.parse.CqlParser.TupleTypeContext;
import io.colonnade.node.internal.cql.parse.CqlParser.TypeContext;
import io.colonnade.node.internal.cql.parse.CqlParser.VectorTypeContext;
import io.colonnade.protocol.types.CqlType;
import io.colonnade.protocol.types.ListType;
import io.colonnade.protocol.types.MapType;
import io.colonnade.protocol.types.NativeType;
import io.colonnade.protocol.types.SetType;
import io.colonnade.protocol.types.TupleType;
import io.colonnade.protocol.types.UserType;
import io.colonnade.protocol.types.VectorType;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns a type as it was written into a {@link CqlType}, and refuses those that cannot exist. */
public final class TypeResolver {
  private final String keyspace;
  private final Function<String, @Nullable UserType> userTypes;

  /**
   * @param keyspace the statement's keyspace, the only one whose user types it may name
   * @param userTypes finds a user type of that keyspace by name, not frozen
   */
  public TypeResolver(String keyspace, Function<String, @Nullable UserType> userTypes) {
    this.keyspace = keyspace;
    this.userTypes = userTypes;
  }

  public CqlType resolve(TypeContext type) {
    return resolve(type, false, 0);
  }

  private CqlType resolve(TypeContext type, boolean frozen, int depth) {
    if (depth > Syntax.MAX_NESTING) {
      throw Syntax.tooDeep(type.getStart());
    }
    int inner = depth + 1;
    if (type instanceof FrozenTypeContext wrapper) {
      CqlType content = resolve(wrapper.type(), true, inner);
      if (content instanceof NativeType) {
        throw Syntax.error(
            type, "only collections, tuples and user types can be frozen, not " + content);
      }
      return content;
    }
    if (type instanceof ListTypeContext list) {
      return new ListType(element(list.type(), frozen, inner), frozen);
    }
    if (type instanceof SetTypeContext set) {
      return new SetType(sortedElement(set.type(), frozen, inner), frozen);
    }
    if (type instanceof MapTypeContext map) {
      CqlType key = sortedElement(map.type(0), frozen, inner);
      return new MapType(key, element(map.type(1), frozen, inner), frozen);
    }
    if (type instanceof TupleTypeContext tuple) {
      return new TupleType(tuple.type().stream().map(part -> element(part, true, inner)).toList());
    }
    if (type instanceof VectorTypeContext vector) {
      return new VectorType(element(vector.type(), true, inner), dimension(vector));
    }
    if (type instanceof NamedTypeContext named) {
      CqlType resolved = named(named.qualifiedName());
      return frozen ? resolved.freeze() : resolved;
    }
    throw invalid("Custom types are not supported: " + Syntax.abbreviate(type.getText()));
  }

  private CqlType element(TypeContext type, boolean frozen, int depth) {
    CqlType element = resolve(type, frozen, depth);
    if (element == COUNTER) {
      throw invalid("A counter cannot be part of a collection, tuple or vector");
    }
    if (element.isMultiCell()) {
      throw invalid(
          "A collection or user type inside a collection must be frozen: write frozen<"
              + element
              + ">");
    }
    return element;
  }

  private CqlType sortedElement(TypeContext type, boolean frozen, int depth) {
    CqlType element = element(type, frozen, depth);
    if (element == DURATION) {
      throw invalid("Durations have no order, so they cannot be set elements or map keys");
    }
    return element;
  }

  private static int dimension(VectorTypeContext vector) {
    String text = vector.INTEGER().getText();
    if (!text.matches("0*[1-9][0-9]{0,8}")) {
      throw invalid("A vector's dimension must be a positive int, not " + Syntax.abbreviate(text));
    }
    return Integer.parseInt(text);
  }

  private CqlType named(QualifiedNameContext name) {
    // A quoted name keeps its quotes here, and so never matches a native type.
    NativeType nativeType = NativeType.named(name.local.getText());
    if (nativeType != null && name.keyspace == null) {
      return nativeType;
    }
    String local = Names.of(name.local);
    if (name.keyspace != null && !Names.of(name.keyspace).equals(keyspace)) {
      throw invalid(
          "Type "
              + name.getText()
              + " cannot be used in keyspace "
              + keyspace
              + ", only in its own");
    }
    UserType type = userTypes.apply(local);
    if (type == null) {
      throw invalid("Unknown type " + keyspace + "." + local);
    }
    return type;
  }
}
