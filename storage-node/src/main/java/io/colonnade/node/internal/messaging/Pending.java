package io.colonnade.node.internal.messaging;

import io.colonnade.node.internal.env.BinaryReader;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A request that waits for its answer. A handler that throws spoils no other request. */
record Pending<R>(Peer peer, Verb<?, R> verb, long deadlineNanos, ReplyHandler<R> handler) {
  private static final Logger LOG = LoggerFactory.getLogger(Pending.class);

  void reply(BinaryReader body) {
    R reply;
    try {
      reply = verb.reply().read(body);
    } catch (RuntimeException e) {
      fail(Failure.error("its reply to " + verb + " could not be read: " + e.getMessage()));
      return;
    }
    try {
      handler.onReply(peer, reply);
    } catch (RuntimeException e) {
      LOG.error("Failed to take the reply of {} to {}", peer, verb, e);
    }
  }

  void fail(Failure failure) {
    try {
      handler.onFailure(peer, failure);
    } catch (RuntimeException e) {
      LOG.error("Failed to take the failure of {} at {}", verb, peer, e);
    }
  }
}
