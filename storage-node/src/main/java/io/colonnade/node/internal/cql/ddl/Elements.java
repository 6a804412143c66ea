package io.colonnade.node.internal.cql.ddl;

import io.colonnade.node.internal.cql.parse.CqlParser.DescribeFunctionsContext;
import io.colonnade.node.internal.cql.parse.CqlParser.DescribeKeyspaceContext;
import io.colonnade.node.internal.cql.parse.CqlParser.DescribeKeyspacesContext;
import io.colonnade.node.internal.cql.parse.CqlParser.DescribeNamedContext;
import io.colonnade.node.internal.cql.parse.CqlParser.DescribeSchemaContext;
import io.colonnade.node.internal.cql.parse.CqlParser.DescribeTableContext;
import io.colonnade.node.internal.cql.parse.CqlParser.DescribeTablesContext;
import io.colonnade.node.internal.cql.parse.CqlParser.DescribeTypeContext;
import io.colonnade.node.internal.cql.parse.CqlParser.DescribeTypesContext;
import io.colonnade.node.internal.cql.parse.CqlParser.DescribedContext;
import io.colonnade.node.internal.cql.parse.CqlParser.QualifiedNameContext;
import io.colonnade.node.internal.cql.parse.Names;
import io.colonnade.node.internal.cql.system.KeyspaceView;
import io.colonnade.node.internal.cql.system.SystemTables;
import io.colonnade.node.internal.schema.Table;
import io.colonnade.protocol.error.CqlException;
import java.util.Comparator;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the keyspaces, types and tables that a {@code DESCRIBE} names. */
final class Elements {
  /** One row of the answer. Its text is made only if it is shown. */
  record Element(String keyspace, String kind, String name, Supplier<String> cql) {}

  private static final Comparator<Element> BY_NAME =
      Comparator.comparing(Element::name, String.CASE_INSENSITIVE_ORDER);

  private final SortedMap<String, KeyspaceView> keyspaces;
  private final @Nullable String current;
  private final boolean withInternals;

  Elements(
      SortedMap<String, KeyspaceView> keyspaces, @Nullable String current, boolean withInternals) {
    this.keyspaces = keyspaces;
    this.current = current;
    this.withInternals = withInternals;
  }

  /** Whether the statement asks for names alone. */
  static boolean isListing(DescribedContext described) {
    return described instanceof DescribeKeyspacesContext
        || described instanceof DescribeTablesContext
        || described instanceof DescribeTypesContext
        || described instanceof DescribeFunctionsContext;
  }

  Stream<Element> find(DescribedContext described) {
    if (described instanceof DescribeKeyspacesContext) {
      return all().map(Elements::itself);
    } else if (described instanceof DescribeTablesContext) {
      return inScope().flatMap(this::tables);
    } else if (described instanceof DescribeTypesContext) {
      return inScope().flatMap(keyspace -> types(keyspace).sorted(BY_NAME));
    } else if (described instanceof DescribeFunctionsContext) {
      return Stream.empty();
    } else if (described instanceof DescribeSchemaContext schema) {
      return all()
          .filter(keyspace -> schema.FULL() != null || !SystemTables.isReserved(keyspace.name()))
          .flatMap(this::withContents);
    } else if (described instanceof DescribeKeyspaceContext named) {
      KeyspaceView keyspace = keyspace(named.name() != null ? Names.of(named.name()) : current);
      return named.ONLY() != null ? Stream.of(itself(keyspace)) : withContents(keyspace);
    } else if (described instanceof DescribeTableContext table) {
      return one(table.qualifiedName(), "table", this::tables);
    } else if (described instanceof DescribeTypeContext type) {
      return one(type.qualifiedName(), "type", Elements::types);
    } else if (described instanceof DescribeNamedContext named) {
      return keyspaceOrTable(named.qualifiedName());
    }
    throw CqlException.invalid(
        "Not found: indexes, materialized views, user functions and aggregates are not supported");
  }

  private Stream<Element> keyspaceOrTable(QualifiedNameContext name) {
    String local = Names.of(name.local);
    return name.keyspace == null && (current == null || keyspaces.containsKey(local))
        ? withContents(keyspace(local))
        : one(name, "table", this::tables);
  }

  private Stream<Element> one(
      QualifiedNameContext qualified,
      String kind,
      Function<KeyspaceView, Stream<Element>> candidates) {
    ElementName name = ElementName.of(qualified, current);
    return Stream.of(
        candidates
            .apply(keyspace(name.keyspace()))
            .filter(element -> element.name().equals(name.name()))
            .findAny()
            .orElseThrow(() -> CqlException.invalid("There is no " + kind + " " + name)));
  }

  private KeyspaceView keyspace(@Nullable String name) {
    if (name == null) {
      throw CqlException.invalid("No keyspace is in use: name one, or run USE first");
    }
    KeyspaceView keyspace = keyspaces.get(name);
    if (keyspace == null) {
      throw CqlException.invalid("Keyspace " + name + " does not exist");
    }
    return keyspace;
  }

  private Stream<KeyspaceView> all() {
    return keyspaces.values().stream()
        .sorted(Comparator.comparing(KeyspaceView::name, String.CASE_INSENSITIVE_ORDER));
  }

  private Stream<KeyspaceView> inScope() {
    return current == null ? all() : Stream.of(keyspace(current));
  }

  private Stream<Element> withContents(KeyspaceView keyspace) {
    return Stream.concat(
        Stream.of(itself(keyspace)), Stream.concat(types(keyspace), tables(keyspace)));
  }

  private static Element itself(KeyspaceView keyspace) {
    return new Element(
        keyspace.name(), "keyspace", keyspace.name(), () -> SchemaText.keyspace(keyspace));
  }

  private static Stream<Element> types(KeyspaceView keyspace) {
    return keyspace.types().stream()
        .map(
            type -> new Element(keyspace.name(), "type", type.name(), () -> SchemaText.type(type)));
  }

  private Stream<Element> tables(KeyspaceView keyspace) {
    Function<Table, String> text =
        keyspace.isVirtual()
            ? SchemaText::virtualTable
            : withInternals ? SchemaText::tableWithInternals : SchemaText::table;
    return keyspace.tables().stream()
        .map(table -> new Element(keyspace.name(), "table", table.name(), () -> text.apply(table)))
        .sorted(BY_NAME);
  }
}
