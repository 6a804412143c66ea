package io.colonnade.node.internal.schema;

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
  public static final TableOptions NONE = new TableOptions(ImmutableMap.of(), ImmutableMap.of());

  public static TableOptions of(String name, String value) {
    return new TableOptions(ImmutableMap.of(name, value), ImmutableMap.of());
  }

  /** The time to live of writes that name none; 0 means for ever. */
  public int defaultTtlSeconds() {
    String seconds = values.get(DEFAULT_TIME_TO_LIVE);
    return seconds == null ? 0 : Integer.parseInt(seconds);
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
