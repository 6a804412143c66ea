package io.colonnade.node.internal.messaging;

/** Sends requests from one event loop, and may only be used on it. */
public interface Messenger {
  /**
   * Encodes {@code request} now, and sends it with all else that this turn of the loop has for the
   * same peer, which may be this node.
   *
   * @param epoch the epoch of the metadata that the request was planned on. The peer catches up to
   *     it before decoding the request. 0 if the request does not depend on metadata.
   * @param deadlineNanos when to give up, by {@code Clock.nanoTime()}, to within 20 ms
   */
  <Q, R> void request(
      Peer to, Verb<Q, R> verb, Q request, long epoch, long deadlineNanos, ReplyHandler<R> handler);

  /** Sends a request whose outcome nobody waits for. Its answer is discarded at the peer. */
  <Q> void send(Peer to, Verb<Q, ?> verb, Q request, long epoch);
}
