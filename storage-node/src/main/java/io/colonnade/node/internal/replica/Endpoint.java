package io.colonnade.node.internal.replica;

import io.colonnade.node.internal.env.Codec;
import io.colonnade.node.internal.messaging.Messaging;
import io.colonnade.node.internal.messaging.RequestHandler;
import io.colonnade.node.internal.messaging.Verb;

/**
 * A verb with this node's handler for it, which a local caller invokes with no serialization.
 * Either way the handler may answer before it returns.
 */
public record Endpoint<Q, R>(Verb<Q, R> verb, RequestHandler<Q, R> handler) {
  /** Declares a verb and serves it. */
  public static <Q, R> Endpoint<Q, R> serve(
      Messaging messaging,
      int id,
      String name,
      Codec<Q> request,
      Codec<R> reply,
      RequestHandler<Q, R> handler) {
    Verb<Q, R> verb = new Verb<>(id, name, request, reply);
    messaging.handle(verb, handler);
    return new Endpoint<>(verb, handler);
  }
}
