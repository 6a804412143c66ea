package io.colonnade.node.internal.cql.ddl.options;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import java.util.Map;
import java.util.SortedMap;

/** The {@code compaction} option. */
final class Compaction {
  static final String LEVELED = "LeveledCompactionStrategy";

  private static final String UNIFIED = "UnifiedCompactionStrategy";
  private static final Rule ANY_NUMBER = Rule.number("a number", value -> true);
  private static final Rule SIZE =
      Rule.matching("a size such as 100MiB", "\\d+(\\.\\d+)? ?([KMGT]i)?B");
  private static final Rule POSITIVE = Rule.between(1, Integer.MAX_VALUE);

  private static final Map<String, Rule> COMMON =
      Map.of(
          "enabled", Rule.BOOLEAN,
          "log_all", Rule.BOOLEAN,
          "only_purge_repaired_tombstones", Rule.ANYTHING,
          "provide_overlapping_tombstones", Rule.oneOfAnyCase("none", "row", "cell"),
          "tombstone_compaction_interval", Rule.atLeast(0),
          "tombstone_threshold", Rule.number("a number of at least 0", value -> value >= 0),
          "unchecked_tombstone_compaction", Rule.BOOLEAN);

  private static final Map<String, Rule> SIZE_TIERED =
      extend(
          COMMON,
          Map.of(
              "bucket_high", ANY_NUMBER,
              "bucket_low", ANY_NUMBER,
              "max_threshold", Rule.between(2, Integer.MAX_VALUE),
              "min_sstable_size", Rule.atLeast(0),
              "min_threshold", Rule.between(2, Integer.MAX_VALUE)));

  private static final Map<String, Rule> LEVELS =
      Map.of(
          "fanout_size",
          POSITIVE,
          "single_sstable_uplevel",
          Rule.ANYTHING,
          "sstable_size_in_mb",
          POSITIVE);

  private static final Map<String, Rule> WINDOWS =
      Map.of(
          "compaction_window_size", POSITIVE,
          "compaction_window_unit", Rule.oneOf("MINUTES", "HOURS", "DAYS"),
          "expired_sstable_check_frequency_seconds", Rule.atLeast(0),
          "timestamp_resolution",
              Rule.oneOf("SECONDS", "MILLISECONDS", "MICROSECONDS", "NANOSECONDS"),
          "unsafe_aggressive_sstable_expiration", Rule.oneOfAnyCase("false"));

  private static final Map<String, Rule> SHARDS =
      Map.of(
          "base_shard_count",
          POSITIVE,
          "expired_sstable_check_frequency_seconds",
          Rule.atLeast(1),
          "flush_size_override",
          SIZE,
          "max_sstables_to_compact",
          Rule.between(Integer.MIN_VALUE, Integer.MAX_VALUE),
          "min_sstable_size",
          SIZE,
          "overlap_inclusion_method",
          Rule.oneOfAnyCase("none", "single", "transitive"),
          "scaling_parameters",
          new Rule("a list such as 'T4, N, L10'", Compaction::isScaling),
          "sstable_growth",
          Rule.matching(
              "a fraction or a percentage", "0?\\.\\d+|0|1(\\.0*)?|(100|\\d\\d?(\\.\\d+)?)%"),
          "target_sstable_size",
          SIZE,
          "unsafe_aggressive_sstable_expiration",
          Rule.BOOLEAN);

  private static final Map<String, Map<String, Rule>> STRATEGIES =
      Map.of(
          "SizeTieredCompactionStrategy",
          SIZE_TIERED,
          LEVELED,
          extend(SIZE_TIERED, LEVELS),
          "TimeWindowCompactionStrategy",
          extend(SIZE_TIERED, WINDOWS),
          UNIFIED,
          extend(COMMON, SHARDS));

  private static final ClassOption CLASS =
      new ClassOption("compaction", "org.apache.cassandra.db.compaction", STRATEGIES.keySet());

  private Compaction() {}

  static ImmutableMap<String, String> read(SortedMap<String, String> options) {
    String strategy = CLASS.removeFrom(options);
    Rule.checkAll(strategy, options, requireNonNull(STRATEGIES.get(strategy)));
    if (!strategy.equals(UNIFIED)) {
      int min = Integer.parseInt(options.computeIfAbsent("min_threshold", name -> "4"));
      String max = options.computeIfAbsent("max_threshold", name -> "32");
      Rule.atLeast(min).check("max_threshold", max);
      double low = Double.parseDouble(options.getOrDefault("bucket_low", "0.5"));
      Rule.number("above bucket_low", high -> high > low)
          .check("bucket_high", options.getOrDefault("bucket_high", "1.5"));
    }
    options.put("class", CLASS.qualified(strategy));
    return ImmutableMap.copyOf(options);
  }

  private static boolean isScaling(String levels) {
    return Splitter.on(',')
        .trimResults()
        .splitToStream(levels)
        .allMatch(level -> level.matches("N|[LT]0*([2-9]|[1-9]\\d{1,8})|[+-]?\\d{1,9}"));
  }

  private static Map<String, Rule> extend(Map<String, Rule> base, Map<String, Rule> more) {
    return ImmutableMap.<String, Rule>builder().putAll(base).putAll(more).buildOrThrow();
  }
}
