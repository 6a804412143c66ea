package io.colonnade.node.internal.messaging;

/**
 * Hears the outcome of a request: exactly one call for each, on the loop that sent it, and never
 * before {@link Messenger#request} returns. One handler may serve requests to several peers; {@code
 * from} is the very object that the request was sent to.
 */
public interface ReplyHandler<R> {
  void onReply(Peer from, R reply);

  void onFailure(Peer from, Failure failure);
}
