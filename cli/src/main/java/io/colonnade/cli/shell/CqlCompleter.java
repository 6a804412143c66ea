package io.colonnade.cli.shell;

import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.ColumnSchema;
import io.colonnade.driver.ConsistencyLevel;
import io.colonnade.driver.KeyspaceSchema;
import io.colonnade.driver.Session;
import io.colonnade.driver.TableSchema;
import io.colonnade.protocol.Identifiers;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/**
 * Completes keywords, and the names of keyspaces, tables and columns as they are at that moment.
 */
final class CqlCompleter implements Completer {
  private static final List<String> FIRST_WORDS =
      words(
          "ALTER BEGIN CREATE DELETE DESCRIBE DROP GRANT INSERT LIST REVOKE SELECT TRUNCATE UPDATE USE");
  private static final List<String> KEYWORDS =
      words(
          """
          ADD ALLOW AND APPLY ASC BATCH BY CLUSTERING DESC DISTINCT EXISTS FILTERING FROM GROUP IF IN
          INTO JSON KEY KEYSPACE KEYSPACES LIMIT NOT NULL ORDER PARTITION PER PRIMARY ROLE SET STATIC
          TABLE TABLES TIMESTAMP TOKEN TTL TYPE UNLOGGED USING VALUES WHERE WITH WRITETIME""");
  private static final Set<String> BEFORE_TABLE =
      Set.of("FROM", "INTO", "UPDATE", "TABLE", "TRUNCATE");
  private static final Pattern NAMED_TABLE =
      Pattern.compile("(?i)\\b(?:from|into|update|table)\\s+(?:(\"?\\w+\"?)\\.)?(\"?\\w+\"?)");

  private final Session session;

  CqlCompleter(Session session) {
    this.session = session;
  }

  @Override
  public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
    String previous =
        line.wordIndex() == 0
            ? ""
            : line.words().get(line.wordIndex() - 1).toUpperCase(Locale.ROOT);
    try {
      suggestions(previous, line)
          .map(word -> new Candidate(word, word, null, null, null, null, !word.endsWith(".")))
          .forEach(candidates::add);
    } catch (ColonnadeException e) {
      reader.printAbove("Cannot read the schema. " + e.getMessage());
    }
  }

  private Stream<String> suggestions(String previous, ParsedLine line) {
    if (BEFORE_TABLE.contains(previous)) {
      return tables(line.word());
    }
    return switch (previous) {
      case "" -> Stream.concat(FIRST_WORDS.stream(), ShellVerbs.WORDS.stream());
      case "CONSISTENCY" -> Arrays.stream(ConsistencyLevel.values()).map(Enum::name);
      case "USE", "KEYSPACE" -> session.keyspaceNames().stream().map(Identifiers::quoteIfNeeded);
      default -> Stream.concat(columns(line.line()), KEYWORDS.stream());
    };
  }

  private Stream<String> tables(String word) {
    int dot = word.indexOf('.');
    if (dot >= 0) {
      String keyspace = word.substring(0, dot);
      return tableNames(session.schema(exact(keyspace))).map(table -> keyspace + "." + table);
    }
    return Stream.concat(
        tableNames(session.defaultKeyspace().flatMap(session::schema)),
        session.keyspaceNames().stream().map(name -> Identifiers.quoteIfNeeded(name) + "."));
  }

  private Stream<String> columns(String statement) {
    Matcher named = NAMED_TABLE.matcher(statement);
    if (!named.find()) {
      return Stream.empty();
    }
    return Optional.ofNullable(named.group(1))
        .map(CqlCompleter::exact)
        .or(session::defaultKeyspace)
        .flatMap(session::schema)
        .flatMap(keyspace -> keyspace.table(exact(named.group(2))))
        .map(TableSchema::columns)
        .orElse(List.of())
        .stream()
        .map(ColumnSchema::name)
        .map(Identifiers::quoteIfNeeded);
  }

  private static Stream<String> tableNames(Optional<KeyspaceSchema> keyspace) {
    return keyspace.stream()
        .flatMap(schema -> schema.tables().keySet().stream())
        .map(Identifiers::quoteIfNeeded);
  }

  private static String exact(String name) {
    return name.startsWith("\"") ? name.replace("\"", "") : name.toLowerCase(Locale.ROOT);
  }

  private static List<String> words(String text) {
    return List.of(text.split("\\s+"));
  }
}
