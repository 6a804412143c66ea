package io.colonnade.node.internal.repair;

import io.colonnade.node.internal.env.Codec;
import org.jspecify.annotations.Nullable;

/**
 * What one bounded step found in a range of keys.
 *
 * @param rest the key to go on from, or null if the step reached the end
 */
record Partial<T>(T value, byte @Nullable [] rest) {
  static <T> Codec<Partial<T>> codec(Codec<T> codec) {
    return Codec.of(
        (partial, out) -> {
          codec.write(partial.value, out);
          out.writeNullableBytes(partial.rest);
        },
        in -> new Partial<>(codec.read(in), in.readNullableBytes()));
  }
}
