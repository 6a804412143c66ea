package io.colonnade.mapper.internal.write;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An entity as bytes, safe from later changes to the object.
 *
 * @param values one for each of the entity's values, and null where it has none
 * @param superColumns the values of each by its encoded name; empty unless the entity is joined
 */
public record Snapshot(
    byte[] key, byte[] @Nullable [] values, Map<byte[], byte[][]> superColumns) {}
