package io.colonnade.node.internal.schema;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import java.util.Map;

/**
 * A table's {@code WITH} options, already checked and in the spelling that is shown to clients.
 *
 * @param values the options that have one value
 * @param maps the options that have sub-options, such as {@code compaction}
 */
public record TableOptions(
    ImmutableMap<String, String> values, ImmutableMap<String, ImmutableMap<String, String>> maps) {

  public static final String DEFAULT_TIME_TO_LIVE = "default_time_to_live";

  /** Every option, with the value that it has on a Cassandra node with stock settings. */
  public static final TableOptions DEFAULTS =
      new TableOptions(
          ImmutableMap.<String, String>builder()
              .put("additional_write_policy", "99p")
              .put("allow_auto_snapshot", "true")
              .put("bloom_filter_fp_chance", "0.01")
              .put("cdc", "false")
              .put("comment", "")
              .put("crc_check_chance", "1.0")
              .put(DEFAULT_TIME_TO_LIVE, "0")
              .put("gc_grace_seconds", "864000")
              .put("incremental_backups", "true")
              .put("max_index_interval", "2048")
              .put("memtable", "default")
              .put("memtable_flush_period_in_ms", "0")
              .put("min_index_interval", "128")
              .put("read_repair", "BLOCKING")
              .put("speculative_retry", "99p")
              .buildOrThrow(),
          ImmutableMap.of(
              "caching", ImmutableMap.of("keys", "ALL", "rows_per_partition", "NONE"),
              "compaction",
                  ImmutableMap.of(
                      "class",
                      "org.apache.cassandra.db.compaction.SizeTieredCompactionStrategy",
                      "max_threshold",
                      "32",
                      "min_threshold",
                      "4"),
              "compression",
                  ImmutableMap.of(
                      "chunk_length_in_kb",
                      "16",
                      "class",
                      "org.apache.cassandra.io.compress.LZ4Compressor"),
              "extensions", ImmutableMap.of()));

  public static final TableOptions NONE = new TableOptions(ImmutableMap.of(), ImmutableMap.of());

  public static TableOptions of(String name, String value) {
    return new TableOptions(ImmutableMap.of(name, value), ImmutableMap.of());
  }

  /** The value of an option that {@link #DEFAULTS} lists among its values. */
  public String value(String name) {
    return requireNonNull(values.getOrDefault(name, DEFAULTS.values.get(name)), name);
  }

  /** The sub-options of an option that {@link #DEFAULTS} lists among its maps. */
  public Map<String, String> map(String name) {
    return requireNonNull(maps.getOrDefault(name, DEFAULTS.maps.get(name)), name);
  }

  /** The time to live of writes that name none; 0 means for ever. */
  public int defaultTtlSeconds() {
    return Integer.parseInt(value(DEFAULT_TIME_TO_LIVE));
  }

  /** These options, with those that {@code changes} names replaced. */
  public TableOptions with(TableOptions changes) {
    return new TableOptions(merge(values, changes.values), merge(maps, changes.maps));
  }

  private static <V> ImmutableMap<String, V> merge(Map<String, V> old, Map<String, V> changes) {
    return ImmutableMap.<String, V>builder().putAll(old).putAll(changes).buildKeepingLast();
  }

  void writeTo(BinaryWriter out) {
    Binary.writeStrings(values, out);
    Binary.writeMap(maps, out, Binary::writeStrings);
  }

  static TableOptions readFrom(BinaryReader in) {
    return new TableOptions(Binary.readStrings(in), Binary.readMap(in, Binary::readStrings));
  }
}
