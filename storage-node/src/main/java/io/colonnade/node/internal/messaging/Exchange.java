package io.colonnade.node.internal.messaging;

import io.colonnade.node.internal.env.Loop;
import java.util.UUID;

/** The way back to the sender of one request. Answer once, on {@link #loop()}. */
public interface Exchange<R> {
  /** The sender's host id. */
  UUID sender();

  /** The epoch that the request was planned on. This node has reached it. */
  long epoch();

  /** The loop that the request arrived on. */
  Loop loop();

  void reply(R reply);

  void fail(Failure failure);
}
