package io.colonnade.node.internal.cql.ddl.options;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import io.colonnade.protocol.error.CqlException;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** The {@code compression} option. */
final class Compression {
  private static final String CHUNK_LENGTH = "chunk_length_in_kb";
  private static final String MIN_RATIO = "min_compress_ratio";

  private static final Map<String, Map<String, Rule>> COMPRESSORS =
      Map.of(
          "DeflateCompressor", Map.of(),
          "LZ4Compressor",
              Map.of(
                  "lz4_compressor_type",
                  Rule.oneOf("fast", "high"),
                  "lz4_high_compressor_level",
                  Rule.between(1, 17)),
          "NoopCompressor", Map.of(),
          "SnappyCompressor", Map.of(),
          "ZstdCompressor", Map.of("compression_level", Rule.between(-131_072, 22)));

  private static final Map<String, Rule> COMMON =
      Map.of(
          CHUNK_LENGTH,
              Rule.wholeNumber(
                  "a power of 2",
                  size -> size > 0 && size <= Integer.MAX_VALUE / 1024 && Long.bitCount(size) == 1),
          MIN_RATIO, Rule.number("0, or at least 1", ratio -> ratio == 0 || ratio >= 1));

  private static final ClassOption CLASS =
      new ClassOption("compression", "org.apache.cassandra.io.compress", COMPRESSORS.keySet());

  private Compression() {}

  static ImmutableMap<String, String> read(SortedMap<String, String> options) {
    boolean enabled =
        !options.isEmpty() && Boolean.parseBoolean(options.getOrDefault("enabled", "true"));
    options.remove("enabled");
    if (!enabled) {
      if (!options.isEmpty()) {
        throw CqlException.config("Compression that is not enabled takes no other options");
      }
      return ImmutableMap.of("enabled", "false");
    }
    String compressor = CLASS.removeFrom(options);
    Map<String, Rule> rules = new HashMap<>(COMMON);
    rules.putAll(requireNonNull(COMPRESSORS.get(compressor)));
    Rule.checkAll(compressor, options, rules);
    options.putIfAbsent(CHUNK_LENGTH, "16");
    options.computeIfPresent(MIN_RATIO, (name, ratio) -> shownRatio(Double.parseDouble(ratio)));
    options.put("class", CLASS.qualified(compressor));
    return ImmutableMap.copyOf(options);
  }

  private static @Nullable String shownRatio(double ratio) {
    return ratio == 0 ? null : Double.toString(ratio);
  }
}
