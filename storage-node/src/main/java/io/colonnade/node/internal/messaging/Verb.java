package io.colonnade.node.internal.messaging;

import io.colonnade.node.internal.env.Codec;

/**
 * A kind of request, with the encoding of its body and of its reply.
 *
 * @param id the number on the wire, never reused: 0 to 23 belong to {@code cluster}, 24 to 31 to
 *     {@code cql}, 32 to 95 to {@code replica} and {@code coordinator}, and 96 to 127 to {@code
 *     repair}
 */
public record Verb<Q, R>(int id, String name, Codec<Q> request, Codec<R> reply) {
  static final int LIMIT = 128;

  public Verb {
    if (id < 0 || id >= LIMIT) {
      throw new IllegalArgumentException("The id of " + name + " must be 0 to 127, but is " + id);
    }
  }

  @Override
  public String toString() {
    return name;
  }
}
