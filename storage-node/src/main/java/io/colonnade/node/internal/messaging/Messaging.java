package io.colonnade.node.internal.messaging;

import io.colonnade.node.internal.env.Loop;

/** A node's messengers, and the table of its verbs. */
public interface Messaging {
  /** The messenger of an event loop. */
  Messenger messenger(Loop loop);

  /** Serves {@code verb} on every loop. Call it from a constructor, before the node listens. */
  <Q, R> void handle(Verb<Q, R> verb, RequestHandler<Q, R> handler);
}
