package io.colonnade.node.internal.cql.ddl.options;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.primitives.Ints;
import io.colonnade.node.internal.cql.parse.Syntax;
import io.colonnade.node.internal.schema.TableOptions;
import io.colonnade.protocol.error.CqlException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.DoublePredicate;

/** The {@code WITH} clause of {@code CREATE TABLE} and {@code ALTER TABLE}. */
public final class TableProperties {
  private static final String ID = "id";
  private static final String BLOOM_FILTER = "bloom_filter_fp_chance";
  private static final int MAX_TTL_SECONDS = 20 * 365 * 24 * 60 * 60;

  /** The lowest chance that Cassandra's Bloom filters reach. */
  private static final double MIN_FALSE_POSITIVES = 6.71e-5;

  private static final Map<String, Rule> CACHING =
      Map.of(
          "keys", Rule.oneOfAnyCase("ALL", "NONE"),
          "rows_per_partition", Rule.matching("ALL, NONE or a number", "(?i)all|none|\\d{1,9}"));

  private final Properties properties;
  private final TableOptions given;

  public TableProperties(Properties properties) {
    this.properties = properties;
    Set<String> values = TableOptions.DEFAULTS.values().keySet();
    Set<String> maps = TableOptions.DEFAULTS.maps().keySet();
    if (properties.has("auto_repair")) {
      throw CqlException.config(
          "The option auto_repair is not supported: every table is repaired all the time");
    }
    properties.requireOnly(Sets.union(Sets.union(values, maps), Set.of(ID)));
    given =
        new TableOptions(
            Maps.toMap(Sets.filter(values, properties::has), this::value),
            Maps.toMap(Sets.filter(maps, properties::has), this::subOptions));
    Rule.atLeast(Integer.parseInt(given.value("min_index_interval")))
        .check("max_index_interval", given.value("max_index_interval"));
  }

  /** All options of a new table: those given, and the defaults of the rest. */
  public TableOptions forNewTable() {
    boolean leveled =
        given.map("compaction").getOrDefault("class", "").endsWith(Compaction.LEVELED);
    return TableOptions.DEFAULTS
        .with(leveled ? TableOptions.of(BLOOM_FILTER, "0.1") : TableOptions.NONE)
        .with(given);
  }

  /** Only the options that were given. */
  public TableOptions forAlteredTable() {
    if (properties.has(ID)) {
      throw CqlException.config("The id of a table cannot be changed");
    }
    return given;
  }

  /** The id that a new table asks for, if any. */
  public Optional<UUID> id() {
    try {
      return properties.has(ID)
          ? Optional.of(UUID.fromString(properties.text(ID)))
          : Optional.empty();
    } catch (IllegalArgumentException e) {
      throw CqlException.config(
          "The id of a table must be a UUID, not '" + Syntax.abbreviate(properties.text(ID)) + "'");
    }
  }

  private String value(String name) {
    return switch (name) {
      case "additional_write_policy", "speculative_retry" ->
          RetryPolicy.read(name, properties.text(name));
      case "allow_auto_snapshot", "incremental_backups" -> Boolean.toString(properties.flag(name));
      case BLOOM_FILTER ->
          number(
              name,
              "above " + MIN_FALSE_POSITIVES + " and at most 1",
              chance -> chance > MIN_FALSE_POSITIVES && chance <= 1);
      case "crc_check_chance" -> number(name, "from 0 to 1", chance -> chance >= 0 && chance <= 1);
      case TableOptions.DEFAULT_TIME_TO_LIVE -> integer(name, Rule.between(0, MAX_TTL_SECONDS));
      case "gc_grace_seconds", "memtable_flush_period_in_ms" -> integer(name, Rule.atLeast(0));
      case "min_index_interval", "max_index_interval" -> integer(name, Rule.atLeast(1));
      case "memtable" ->
          Rule.oneOf("default", "skiplist", "trie").check(name, properties.text(name));
      case "read_repair" ->
          Rule.oneOf("BLOCKING", "NONE")
              .check(name, properties.text(name).toUpperCase(Locale.ROOT));
      case "cdc" -> withoutChangeCapture();
      default -> properties.text(name);
    };
  }

  private String withoutChangeCapture() {
    if (properties.flag("cdc")) {
      throw CqlException.invalid("Change data capture (cdc) is not supported");
    }
    return "false";
  }

  private String integer(String name, Rule rule) {
    return rule.check(name, Integer.toString(properties.integer(name)));
  }

  private String number(String name, String range, DoublePredicate test) {
    return Rule.number("a number " + range, test)
        .check(name, Double.toString(properties.number(name)));
  }

  private ImmutableMap<String, String> subOptions(String name) {
    return switch (name) {
      case "caching" -> caching(properties.map(name));
      case "compaction" -> Compaction.read(properties.map(name));
      case "compression" -> Compression.read(properties.map(name));
      default -> ImmutableMap.of(); // Cassandra accepts extensions in CQL, and keeps none.
    };
  }

  private static ImmutableMap<String, String> caching(Map<String, String> options) {
    Rule.checkAll("caching", options, CACHING);
    String keys = options.getOrDefault("keys", "NONE").toUpperCase(Locale.ROOT);
    String rows = options.getOrDefault("rows_per_partition", "NONE").toUpperCase(Locale.ROOT);
    Integer count = Ints.tryParse(rows);
    String shownRows = count == null ? rows : count == 0 ? "NONE" : count.toString();
    return ImmutableMap.of("keys", keys, "rows_per_partition", shownRows);
  }
}
